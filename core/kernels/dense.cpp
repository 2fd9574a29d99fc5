#include "kernels/dense.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <new>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/dense.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, 16>;
using FloatVector = hn::Vec<Floats>;

/// Six rows by one or two vectors, whose sums stay in registers. Where the rows run out, the last
/// one is taken again.
template <bool TwoWide>
HWY_INLINE void addTile(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product,
                        std::size_t top, std::size_t column)
{
    const Floats floats;
    const std::size_t second = TwoWide ? hn::Lanes(floats) : 0;
    std::array<const float*, 6> from{};
    std::array<float*, 6> to{};
    for (std::size_t i = 0; i < from.size(); ++i) {
        const std::size_t row = std::min(top + i, left.rows - 1);
        from[i] = left.values + row * left.rowStep;
        to[i] = product.row(row) + column;
    }
    // Scalable vectors cannot be put in an array.
    FloatVector a0 = hn::Load(floats, to[0]), b0 = hn::Load(floats, to[0] + second);
    FloatVector a1 = hn::Load(floats, to[1]), b1 = hn::Load(floats, to[1] + second);
    FloatVector a2 = hn::Load(floats, to[2]), b2 = hn::Load(floats, to[2] + second);
    FloatVector a3 = hn::Load(floats, to[3]), b3 = hn::Load(floats, to[3] + second);
    FloatVector a4 = hn::Load(floats, to[4]), b4 = hn::Load(floats, to[4] + second);
    FloatVector a5 = hn::Load(floats, to[5]), b5 = hn::Load(floats, to[5] + second);
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < left.columns; ++k) {
        const FloatVector rightA = hn::Load(floats, right.row(k) + column);
        const FloatVector rightB = hn::Load(floats, right.row(k) + column + second);
        const auto add = [&](std::size_t i, FloatVector& a, FloatVector& b) HWY_ATTR {
            const FloatVector factor = hn::Set(floats, from[i][k * left.columnStep]);
            a = hn::MulAdd(factor, rightA, a);
            b = hn::MulAdd(factor, rightB, b);
        };
        add(0, a0, b0);
        add(1, a1, b1);
        add(2, a2, b2);
        add(3, a3, b3);
        add(4, a4, b4);
        add(5, a5, b5);
    }
    const auto store = [&](std::size_t i, FloatVector a, FloatVector b) HWY_ATTR {
        hn::Store(a, floats, to[i]);
        if (TwoWide)
            hn::Store(b, floats, to[i] + second);
    };
    store(0, a0, b0);
    store(1, a1, b1);
    store(2, a2, b2);
    store(3, a3, b3);
    store(4, a4, b4);
    store(5, a5, b5);
}

void addProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    const std::size_t lanes = hn::Lanes(Floats());
    for (std::size_t column = 0; column < right.columns(); column += 2 * lanes) {
        for (std::size_t top = 0; top < left.rows; top += 6) {
            if (column + lanes < right.columns())
                addTile<true>(left, right, product, top, column);
            else
                addTile<false>(left, right, product, top, column);
        }
    }
}

void applyGate(PaddedMatrix& values, const PaddedMatrix& gate, std::size_t rows, float factor)
{
    const Floats floats;
    float* changed = values.row(0);
    const float* gates = gate.row(0);
    const std::size_t count = rows * values.stride();
    for (std::size_t i = 0; i < count; i += hn::Lanes(floats)) {
        const auto closed = hn::Le(hn::Load(floats, gates + i), hn::Zero(floats)); // NaN passes
        hn::Store(hn::IfThenZeroElse(
                      closed, hn::Mul(hn::Load(floats, changed + i), hn::Set(floats, factor))),
                  floats, changed + i);
    }
}

void addValues(float* sum, const float* terms, std::size_t count)
{
    const Floats floats;
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats))
        hn::StoreU(hn::Add(hn::LoadU(floats, sum + i), hn::LoadU(floats, terms + i)), floats,
                   sum + i);
    for (; i < count; ++i)
        sum[i] += terms[i];
}

void scaleValues(float* values, float factor, std::size_t count)
{
    const Floats floats;
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats))
        hn::StoreU(hn::Mul(hn::LoadU(floats, values + i), hn::Set(floats, factor)), floats,
                   values + i);
    for (; i < count; ++i)
        values[i] *= factor;
}

float dotProduct(const float* left, const float* right, std::size_t count)
{
    const Floats floats;
    FloatVector sums = hn::Zero(floats);
    std::size_t i = 0;
    for (; i + hn::Lanes(floats) <= count; i += hn::Lanes(floats))
        sums = hn::MulAdd(hn::LoadU(floats, left + i), hn::LoadU(floats, right + i), sums);
    float sum = hn::GetLane(hn::SumOfLanes(floats, sums));
    for (; i < count; ++i)
        sum += left[i] * right[i];
    return sum;
}

} // namespace lathe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lathe {

HWY_EXPORT(addProduct);
HWY_EXPORT(applyGate);
HWY_EXPORT(addValues);
HWY_EXPORT(scaleValues);
HWY_EXPORT(dotProduct);

namespace {

/// An odd number of cache lines, or a column's values would crowd into a few cache sets.
std::size_t strideFor(std::size_t columns)
{
    return ((columns + 15) / 16 | 1) * 16;
}

} // namespace

PaddedMatrix::PaddedMatrix(std::size_t rows, std::size_t columns)
    : m_rows(rows), m_columns(columns), m_stride(strideFor(columns)),
      m_values(static_cast<float*>(std::aligned_alloc(64, rows * m_stride * sizeof(float))),
               std::free)
{
    if (!m_values)
        throw std::bad_alloc();
    reset(rows, columns);
}

void PaddedMatrix::reset(std::size_t rows, std::size_t columns)
{
    m_rows = rows;
    m_columns = columns;
    m_stride = strideFor(columns);
    std::memset(m_values.get(), 0, rows * m_stride * sizeof(float));
}

void addProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    HWY_DYNAMIC_DISPATCH(addProduct)(left, right, product);
}

void applyGate(PaddedMatrix& values, const PaddedMatrix& gate, std::size_t rows, float factor)
{
    HWY_DYNAMIC_DISPATCH(applyGate)(values, gate, rows, factor);
}

void addValues(float* sum, const float* terms, std::size_t count)
{
    HWY_DYNAMIC_DISPATCH(addValues)(sum, terms, count);
}

void scaleValues(float* values, float factor, std::size_t count)
{
    HWY_DYNAMIC_DISPATCH(scaleValues)(values, factor, count);
}

float dotProduct(const float* left, const float* right, std::size_t count)
{
    return HWY_DYNAMIC_DISPATCH(dotProduct)(left, right, count);
}

} // namespace lathe
#endif

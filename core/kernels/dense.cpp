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

#include "kernels/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {

/// Computes one tile of a matrix multiplication: six rows by one or two vectors, accumulated in
/// registers. Past the last row of `left`, that row is computed again.
template <bool Adds, bool TwoWide>
HWY_INLINE void multiplyTile(const StridedMatrix& left, const PaddedMatrix& right,
                             PaddedMatrix& product, std::size_t top, std::size_t column)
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
    const auto start = [](const float* sums) HWY_ATTR { return Adds ? load(sums) : all(0); };
    // Scalable vectors cannot be put in an array.
    Vector a0 = start(to[0]), b0 = start(to[0] + second);
    Vector a1 = start(to[1]), b1 = start(to[1] + second);
    Vector a2 = start(to[2]), b2 = start(to[2] + second);
    Vector a3 = start(to[3]), b3 = start(to[3] + second);
    Vector a4 = start(to[4]), b4 = start(to[4] + second);
    Vector a5 = start(to[5]), b5 = start(to[5] + second);
    HWY_UNROLL(4)
    for (std::size_t k = 0; k < left.columns; ++k) {
        const Vector rightA = hn::Load(floats, right.row(k) + column);
        const Vector rightB = hn::Load(floats, right.row(k) + column + second);
        const auto add = [&](std::size_t i, Vector& a, Vector& b) HWY_ATTR {
            const Vector factor = hn::Set(floats, from[i][k * left.columnStep]);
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
    const auto put = [&](std::size_t i, Vector a, Vector b) HWY_ATTR {
        hn::Store(a, floats, to[i]);
        if (TwoWide)
            hn::Store(b, floats, to[i] + second);
    };
    put(0, a0, b0);
    put(1, a1, b1);
    put(2, a2, b2);
    put(3, a3, b3);
    put(4, a4, b4);
    put(5, a5, b5);
}

template <bool Adds>
void multiply(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    const std::size_t lanes = hn::Lanes(Floats());
    for (std::size_t column = 0; column < right.columns(); column += 2 * lanes) {
        for (std::size_t top = 0; top < left.rows; top += 6) {
            if (column + lanes < right.columns())
                multiplyTile<Adds, true>(left, right, product, top, column);
            else
                multiplyTile<Adds, false>(left, right, product, top, column);
        }
    }
}

void addProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    multiply<true>(left, right, product);
}

void setProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    multiply<false>(left, right, product);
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
    Vector sums = hn::Zero(floats);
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
HWY_EXPORT(setProduct);
HWY_EXPORT(applyGate);
HWY_EXPORT(addValues);
HWY_EXPORT(scaleValues);
HWY_EXPORT(dotProduct);

namespace {

/// A row stride of an odd number of cache lines, or a column would crowd into a few cache sets.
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
    std::memset(m_values.get(), 0, rows * m_stride * sizeof(float));
}

void PaddedMatrix::reshape(std::size_t rows, std::size_t columns)
{
    m_rows = rows;
    m_columns = columns;
    m_stride = strideFor(columns);
}

void addProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    HWY_DYNAMIC_DISPATCH(addProduct)(left, right, product);
}

void setProduct(const StridedMatrix& left, const PaddedMatrix& right, PaddedMatrix& product)
{
    product.reshape(left.rows, right.columns());
    HWY_DYNAMIC_DISPATCH(setProduct)(left, right, product);
}

void transpose(const PaddedMatrix& matrix, PaddedMatrix& result)
{
    using Four = float __attribute__((vector_size(16), may_alias));
    const std::size_t rows = matrix.rows();
    const std::size_t columns = matrix.columns();
    result.reshape(columns, rows);
    const float* const values = matrix.row(0);
    float* const turned = result.row(0);
    const std::size_t from = matrix.stride();
    const std::size_t to = result.stride();
    for (std::size_t top = 0; top < (rows + 15) / 16 * 16; top += 4) {
        for (std::size_t left = 0; left < columns; left += 4) {
            const auto get = [&](std::size_t row) {
                return row < rows ? *reinterpret_cast<const Four*>(values + row * from + left)
                                  : Four{};
            };
            const auto put = [&](std::size_t column, Four four) {
                if (column < columns)
                    *reinterpret_cast<Four*>(turned + column * to + top) = four;
            };
            const Four a = get(top), b = get(top + 1), c = get(top + 2), d = get(top + 3);
            const Four ab0 = __builtin_shufflevector(a, b, 0, 4, 1, 5);
            const Four ab2 = __builtin_shufflevector(a, b, 2, 6, 3, 7);
            const Four cd0 = __builtin_shufflevector(c, d, 0, 4, 1, 5);
            const Four cd2 = __builtin_shufflevector(c, d, 2, 6, 3, 7);
            put(left, __builtin_shufflevector(ab0, cd0, 0, 1, 4, 5));
            put(left + 1, __builtin_shufflevector(ab0, cd0, 2, 3, 6, 7));
            put(left + 2, __builtin_shufflevector(ab2, cd2, 0, 1, 4, 5));
            put(left + 3, __builtin_shufflevector(ab2, cd2, 2, 3, 6, 7));
        }
    }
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

#include "kernels/row_math.h"

#include <cmath>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/row_math.cpp"
#include <hwy/foreach_target.h>

#include "kernels/vectors.h"

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {
namespace {

/// The standard normal CDF at x, after Abramowitz and Stegun 7.1.26, within 1e-7. `bell` gets
/// exp(-x * x / 2).
HWY_INLINE Vector normalCdf(Vector x, Vector& bell)
{
    bell = exponential(hn::Mul(hn::Mul(x, x), all(-0.5F)));
    const Vector t = hn::Div(all(1), hn::MulAdd(hn::Abs(x), all(0.3275911F * 0.70710678F), all(1)));
    Vector series = hn::MulAdd(all(1.061405429F / 2), t, all(-1.453152027F / 2));
    series = hn::MulAdd(hn::MulAdd(series, t, all(1.421413741F / 2)), t, all(-0.284496736F / 2));
    const Vector tail = hn::Mul(hn::MulAdd(series, t, all(0.254829592F / 2)), hn::Mul(t, bell));
    return hn::IfThenElse(hn::Lt(x, all(0)), tail, hn::Sub(all(1), tail));
}

template <typename From, typename To>
void convert(const From* values, To* result, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride())
        storeUpTo(loadUpTo(values + i, count - i), result + i, count - i);
}

float toInt8(const float* values, std::int8_t* narrow, std::size_t count)
{
    const hn::Rebind<std::int8_t, Floats> bytes;
    Vector largest = all(1e-20F);
    for (std::size_t i = 0; i < count; i += stride())
        largest = hn::Max(largest, hn::Abs(load(values + i)));
    const float unit = hn::GetLane(hn::MaxOfLanes(Floats(), largest)) / 127;
    const Vector factor = all(1 / unit);
    for (std::size_t i = 0; i < count; i += stride())
        hn::StoreU(hn::DemoteTo(bytes, hn::NearestInt(hn::Mul(load(values + i), factor))), bytes,
                   narrow + i);
    return unit;
}

void fromInt32(const std::int32_t* sums, float factor, const float* factors, float* wide,
               std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride())
        store(hn::Mul(hn::ConvertTo(Floats(), hn::LoadU(Integers(), sums + i)),
                      hn::Mul(load(factors + i), all(factor))),
              wide + i);
}

void drop(float* values, const DropoutMask& mask, std::size_t row, std::size_t count)
{
    if (mask.probability == 0)
        return;
    const MaskFactors factors(mask);
    const std::uint64_t key = factors.keyOf(row);
    for (std::size_t i = 0; i < count; i += stride())
        store(hn::Mul(load(values + i), factors.at(key, i)), values + i);
}

void gelu(const float* values, const float* bias, float* result, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector x = hn::Add(load(values + i), load(bias + i));
        Vector bell;
        store(hn::Mul(x, normalCdf(x, bell)), result + i);
    }
}

void geluBackward(const float* values, const float* bias, const float* gradient, float* result,
                  float* biasSums, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector x = hn::Add(load(values + i), load(bias + i));
        Vector bell;
        const Vector cdf = normalCdf(x, bell);
        const Vector own =
            hn::Mul(load(gradient + i), hn::MulAdd(hn::Mul(x, all(0.39894228F)), bell, cdf));
        store(own, result + i);
        store(hn::Add(load(biasSums + i), own), biasSums + i);
    }
}

void gatedGelu(const float* values, float* result, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector x = load(values + i);
        Vector bell;
        store(hn::Mul(hn::Mul(x, normalCdf(x, bell)), load(values + count + i)), result + i);
    }
}

void gatedGeluBackward(const float* values, const float* gradient, float* result, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector x = load(values + i);
        const Vector given = load(gradient + i);
        Vector bell;
        const Vector cdf = normalCdf(x, bell);
        const Vector slope = hn::MulAdd(hn::Mul(x, all(0.39894228F)), bell, cdf);
        store(hn::Mul(hn::Mul(given, load(values + count + i)), slope), result + i);
        store(hn::Mul(given, hn::Mul(x, cdf)), result + count + i);
    }
}

float normalize(float* values, const float* gain, const float* shift, float epsilon, float* result,
                std::size_t count)
{
    Vector sum = all(0);
    for (std::size_t i = 0; i < count; i += stride())
        sum = hn::Add(sum, load(values + i));
    const Vector mean = all(total(sum) / static_cast<float>(count));
    sum = all(0);
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector centred = hn::Sub(load(values + i), mean);
        sum = hn::MulAdd(centred, centred, sum);
    }
    const float inverse = 1 / std::sqrt(total(sum) / static_cast<float>(count) + epsilon);
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector standardised = hn::Mul(hn::Sub(load(values + i), mean), all(inverse));
        store(standardised, values + i);
        store(hn::MulAdd(standardised, load(gain + i), load(shift + i)), result + i);
    }
    return inverse;
}

void normalizeBackward(const float* standardised, float inverseDeviation, const float* gain,
                       const float* gradient, float* result, float* gainSums, float* shiftSums,
                       std::size_t count)
{
    Vector sum = all(0);
    Vector along = all(0);
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector given = load(gradient + i);
        const Vector scaled = hn::Mul(given, load(gain + i));
        sum = hn::Add(sum, scaled);
        along = hn::MulAdd(scaled, load(standardised + i), along);
        store(hn::MulAdd(given, load(standardised + i), load(gainSums + i)), gainSums + i);
        store(hn::Add(given, load(shiftSums + i)), shiftSums + i);
    }
    sum = all(total(sum) / static_cast<float>(count));
    along = all(total(along) / static_cast<float>(count));
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector centred = hn::MulSub(load(gradient + i), load(gain + i), sum);
        store(hn::Mul(hn::NegMulAdd(load(standardised + i), along, centred), all(inverseDeviation)),
              result + i);
    }
}

/// Flushes tiny values to 0. Otherwise the Adam moments of a row that gets no more gradient would
/// decay into the slow subnormal numbers, and stay there.
HWY_INLINE Vector flushedToZero(Vector value)
{
    return hn::IfThenZeroElse(hn::Lt(hn::Abs(value), all(1e-30F)), value);
}

void adam(float* weights, float* means, float* squares, const float* gradient,
          const AdamStep& given, std::size_t count)
{
    const AdamStep step = given;
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector own = hn::Mul(load(gradient + i), all(step.gradientFactor));
        const Vector mean = flushedToZero(
            hn::MulAdd(load(means + i), all(step.beta1), hn::Mul(own, all(1 - step.beta1))));
        const Vector square = flushedToZero(hn::MulAdd(
            load(squares + i), all(step.beta2), hn::Mul(hn::Mul(own, own), all(1 - step.beta2))));
        const Vector divisor =
            hn::MulAdd(hn::Sqrt(square), all(step.squareFactor), all(step.epsilon));
        store(mean, means + i);
        store(square, squares + i);
        store(hn::NegMulAdd(hn::Div(mean, divisor), all(step.stepSize),
                            hn::Mul(load(weights + i), all(step.kept))),
              weights + i);
    }
}

} // namespace

RowMath rowMath()
{
    return {convert,   convert,           toInt8,    fromInt32,         drop, gelu, geluBackward,
            gatedGelu, gatedGeluBackward, normalize, normalizeBackward, adam};
}

} // namespace lathe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lathe {

HWY_EXPORT(rowMath);

const RowMath& RowMath::best()
{
    static const RowMath chosen = HWY_DYNAMIC_DISPATCH(rowMath)();
    return chosen;
}

} // namespace lathe
#endif

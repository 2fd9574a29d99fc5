#include "kernels/row_math.h"

#include "base/random.h"

#include <bit>
#include <cmath>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/row_math.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, RowMath::lanes>;
using Vector = hn::Vec<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;

HWY_INLINE std::size_t stride()
{
    return hn::Lanes(Floats());
}

HWY_INLINE Vector all(float value)
{
    return hn::Set(Floats(), value);
}

HWY_INLINE Vector load(const float* values)
{
    return hn::LoadU(Floats(), values);
}

HWY_INLINE void store(Vector vector, float* values)
{
    hn::StoreU(vector, Floats(), values);
}

HWY_INLINE float total(Vector vector)
{
    return hn::GetLane(hn::SumOfLanes(Floats(), vector));
}

/// Of values up to 0. Below -60 it is 0, so that no product of it is subnormal, and so slow.
HWY_INLINE Vector exponential(Vector x)
{
    const auto power = hn::NearestInt(hn::Mul(x, all(1.44269504F)));
    const Vector whole = hn::ConvertTo(Floats(), power);
    const Vector rest =
        hn::MulAdd(whole, all(2.12194440e-4F), hn::MulAdd(whole, all(-0.693359375F), x));
    Vector series = hn::MulAdd(all(1 / 720.0F), rest, all(1 / 120.0F));
    series = hn::MulAdd(hn::MulAdd(series, rest, all(1 / 24.0F)), rest, all(1 / 6.0F));
    series = hn::MulAdd(hn::MulAdd(series, rest, all(0.5F)), rest, all(1));
    series = hn::MulAdd(series, rest, all(1));
    const auto scale = hn::ShiftLeft<23>(hn::Add(power, hn::Set(Integers(), 127)));
    return hn::IfThenZeroElse(hn::Lt(x, all(-60)), hn::Mul(series, hn::BitCast(Floats(), scale)));
}

/// The normal distribution's share below x, after Abramowitz and Stegun 7.1.26, within 1e-7.
/// `bell` gets exp(-x * x / 2).
HWY_INLINE Vector normalShare(Vector x, Vector& bell)
{
    bell = exponential(hn::Mul(hn::Mul(x, x), all(-0.5F)));
    const Vector t = hn::Div(all(1), hn::MulAdd(hn::Abs(x), all(0.3275911F * 0.70710678F), all(1)));
    Vector series = hn::MulAdd(all(1.061405429F / 2), t, all(-1.453152027F / 2));
    series = hn::MulAdd(hn::MulAdd(series, t, all(1.421413741F / 2)), t, all(-0.284496736F / 2));
    const Vector tail = hn::Mul(hn::MulAdd(series, t, all(0.254829592F / 2)), hn::Mul(t, bell));
    return hn::IfThenElse(hn::Lt(x, all(0)), tail, hn::Sub(all(1), tail));
}

void fromBf16(const std::uint16_t* values, float* wide, std::size_t count)
{
    const hn::Rebind<std::uint16_t, Floats> halves;
    std::size_t i = 0;
    for (; i + stride() <= count; i += stride()) {
        const auto bits = hn::ShiftLeft<16>(hn::PromoteTo(Words(), hn::LoadU(halves, values + i)));
        store(hn::BitCast(Floats(), bits), wide + i);
    }
    for (; i < count; ++i)
        wide[i] = std::bit_cast<float>(std::uint32_t{values[i]} << 16);
}

void toBf16(const float* values, std::uint16_t* narrow, std::size_t count)
{
    const hn::Rebind<std::uint16_t, Floats> halves;
    std::size_t i = 0;
    for (; i + stride() <= count; i += stride()) {
        const auto bits = hn::BitCast(Words(), load(values + i));
        const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(Words(), 1));
        const auto high = hn::ShiftRight<16>(hn::Add(hn::Add(bits, odd), hn::Set(Words(), 0x7FFF)));
        hn::StoreU(hn::DemoteTo(halves, hn::BitCast(Integers(), high)), halves, narrow + i);
    }
    for (; i < count; ++i) {
        const auto bits = std::bit_cast<std::uint32_t>(values[i]);
        narrow[i] = (bits + ((bits >> 16) & 1) + 0x7FFF) >> 16;
    }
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
    if (mask.share == 0)
        return;
    const Words words;
    const std::uint64_t key = Random{mask.key, static_cast<std::int64_t>(row)}.next();
    const auto limit = hn::Set(Integers(), static_cast<std::int32_t>(mask.share * 0x1p24));
    const Vector scale = all(static_cast<float>(1 / (1 - mask.share)));
    for (std::size_t i = 0; i < count; i += stride()) {
        // Wellons's lowbias32, with half of the key before it and half inside.
        auto bits = hn::Add(hn::Iota(words, i), hn::Set(words, static_cast<std::uint32_t>(key)));
        bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), hn::Set(words, 0x7FEB352D));
        bits = hn::Add(bits, hn::Set(words, static_cast<std::uint32_t>(key >> 32)));
        bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), hn::Set(words, 0x846CA68B));
        const auto dropped = hn::Lt(hn::BitCast(Integers(), hn::ShiftRight<8>(bits)), limit);
        store(
            hn::Mul(load(values + i), hn::IfThenZeroElse(hn::RebindMask(Floats(), dropped), scale)),
            values + i);
    }
}

void gelu(const float* values, const float* bias, float* result, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector x = hn::Add(load(values + i), load(bias + i));
        Vector bell;
        store(hn::Mul(x, normalShare(x, bell)), result + i);
    }
}

void geluBackward(const float* values, const float* bias, const float* gradient, float* result,
                  float* biasSums, std::size_t count)
{
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector x = hn::Add(load(values + i), load(bias + i));
        Vector bell;
        const Vector share = normalShare(x, bell);
        const Vector own =
            hn::Mul(load(gradient + i), hn::MulAdd(hn::Mul(x, all(0.39894228F)), bell, share));
        store(own, result + i);
        store(hn::Add(load(biasSums + i), own), biasSums + i);
    }
}

void softmax(float* values, std::size_t count)
{
    Vector most = load(values);
    for (std::size_t i = 0; i < count; i += stride())
        most = hn::Max(most, load(values + i));
    most = hn::MaxOfLanes(Floats(), most);
    Vector sum = all(0);
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector power = exponential(hn::Sub(load(values + i), most));
        sum = hn::Add(sum, power);
        store(power, values + i);
    }
    const Vector factor = all(1 / total(sum));
    for (std::size_t i = 0; i < count; i += stride())
        store(hn::Mul(load(values + i), factor), values + i);
}

void softmaxBackward(const float* shares, float* gradient, std::size_t count)
{
    Vector sum = all(0);
    for (std::size_t i = 0; i < count; i += stride())
        sum = hn::MulAdd(load(shares + i), load(gradient + i), sum);
    sum = all(total(sum));
    for (std::size_t i = 0; i < count; i += stride())
        store(hn::Mul(load(shares + i), hn::Sub(load(gradient + i), sum)), gradient + i);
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

/// The mean of a row that is no longer used would sink into the slow subnormal numbers, and stay.
HWY_INLINE Vector withoutDust(Vector value)
{
    return hn::IfThenZeroElse(hn::Lt(hn::Abs(value), all(1e-30F)), value);
}

void adam(float* weights, float* means, float* squares, const float* gradient,
          const AdamStep& given, std::size_t count)
{
    const AdamStep step = given;
    for (std::size_t i = 0; i < count; i += stride()) {
        const Vector own = hn::Mul(load(gradient + i), all(step.gradientFactor));
        const Vector mean = withoutDust(
            hn::MulAdd(load(means + i), all(step.beta1), hn::Mul(own, all(1 - step.beta1))));
        const Vector square = withoutDust(hn::MulAdd(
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
    return {fromBf16, toBf16,          toInt8,    fromInt32,         drop, gelu, geluBackward,
            softmax,  softmaxBackward, normalize, normalizeBackward, adam};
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

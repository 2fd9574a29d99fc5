// SIMD helpers for the files that Highway compiles once for each instruction set. This toggling
// include guard admits the header once for each set.
#if defined(LATHE_KERNELS_VECTORS) == defined(HWY_TARGET_TOGGLE)
#ifdef LATHE_KERNELS_VECTORS
#undef LATHE_KERNELS_VECTORS
#else
#define LATHE_KERNELS_VECTORS
#endif

#include "base/random.h"
#include "kernels/row_math.h"

#include <algorithm>
#include <array>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lathe::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, RowMath::lanes>;
using Vector = hn::Vec<Floats>;
using Words = hn::RebindToUnsigned<Floats>;
using Integers = hn::RebindToSigned<Floats>;
using Halves = hn::Rebind<std::uint16_t, Floats>;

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

/// Loads bf16 values, widened to fp32.
HWY_INLINE Vector load(const std::uint16_t* values)
{
    return hn::BitCast(Floats(),
                       hn::ShiftLeft<16>(hn::PromoteTo(Words(), hn::LoadU(Halves(), values))));
}

/// Stores as bf16, rounding to the nearest, and to even on a tie.
HWY_INLINE void store(Vector vector, std::uint16_t* values)
{
    const auto bits = hn::BitCast(Words(), vector);
    const auto odd = hn::And(hn::ShiftRight<16>(bits), hn::Set(Words(), 1));
    const auto high = hn::ShiftRight<16>(hn::Add(hn::Add(bits, odd), hn::Set(Words(), 0x7FFF)));
    hn::StoreU(hn::DemoteTo(Halves(), hn::BitCast(Integers(), high)), Halves(), values);
}

/// Loads up to `count` values and pads the vector with zeros, for the end of a row.
template <typename Value>
HWY_INLINE Vector loadUpTo(const Value* values, std::size_t count)
{
    if (HWY_LIKELY(count >= stride()))
        return load(values);
    std::array<Value, RowMath::lanes> whole{};
    std::copy_n(values, count, whole.data());
    return load(whole.data());
}

template <typename Value>
HWY_INLINE void storeUpTo(Vector vector, Value* values, std::size_t count)
{
    if (HWY_LIKELY(count >= stride()))
        return store(vector, values);
    std::array<Value, RowMath::lanes> whole{};
    store(vector, whole.data());
    std::copy_n(whole.data(), count, values);
}

HWY_INLINE float total(Vector vector)
{
    return hn::GetLane(hn::SumOfLanes(Floats(), vector));
}

/// exp(x) for x <= 0. Below -60 it gives 0, so that multiplying by it makes no slow subnormals.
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

/// Generates a DropoutMask's factors: 0 for a dropped value, else 1 / (1 - dropout probability).
class MaskFactors {
public:
    explicit MaskFactors(const DropoutMask& mask)
        : m_key(mask.key), m_limit(static_cast<std::int32_t>(mask.probability * 0x1p24)),
          m_scale(static_cast<float>(1 / (1 - mask.probability)))
    {
    }

    std::uint64_t keyOf(std::size_t row) const
    {
        return Random{m_key, static_cast<std::int64_t>(row)}.next();
    }

    /// One vector of factors, starting at `column` of the row whose keyOf() is `rowKey`.
    HWY_INLINE Vector at(std::uint64_t rowKey, std::size_t column) const
    {
        const auto word = [](std::uint64_t value) HWY_ATTR {
            return hn::Set(Words(), static_cast<std::uint32_t>(value));
        };
        // Wellons's lowbias32, with half of the key before it and half inside.
        auto bits = hn::Add(hn::Iota(Words(), 0), word(rowKey + column));
        bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<16>(bits)), word(0x7FEB352D));
        bits = hn::Add(bits, word(rowKey >> 32));
        bits = hn::Mul(hn::Xor(bits, hn::ShiftRight<15>(bits)), word(0x846CA68B));
        const auto dropped =
            hn::Lt(hn::BitCast(Integers(), hn::ShiftRight<8>(bits)), hn::Set(Integers(), m_limit));
        return hn::IfThenZeroElse(hn::RebindMask(Floats(), dropped), all(m_scale));
    }

private:
    std::int64_t m_key;
    std::int32_t m_limit;
    float m_scale;
};

} // namespace lathe::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif

#include "safetensors/number_types.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>

namespace lathe {
namespace {

constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();

/// Which bit patterns of a floating-point type stand for infinity or NaN.
enum class NonFinite {
    HighestExponent, ///< infinity and NaN, as in IEEE 754
    AllOnes,         ///< NaN; the FN types
    None
};

/// Decodes a small floating-point number: a sign, an exponent and a fraction, with subnormals.
template <int ExponentBits, int FractionBits, NonFinite Reserved>
double smallFloat(unsigned bits)
{
    constexpr unsigned fullFraction = (1U << FractionBits) - 1;
    constexpr unsigned fullExponent = (1U << ExponentBits) - 1;
    const unsigned fraction = bits & fullFraction;
    const unsigned exponent = (bits >> FractionBits) & fullExponent;
    const double sign = (bits >> (ExponentBits + FractionBits)) != 0 ? -1 : 1;
    if (exponent == fullExponent && (Reserved == NonFinite::HighestExponent ||
                                     (Reserved == NonFinite::AllOnes && fraction == fullFraction)))
        return fraction == 0 ? sign * HUGE_VAL : notANumber;
    const std::uint64_t power = 1023 + std::max(exponent, 1U) - fullExponent / 2 - FractionBits;
    return sign * (exponent == 0 ? fraction : fraction + fullFraction + 1) *
           std::bit_cast<double>(power << 52);
}

/// The FNUZ types have NaN in the place of negative zero, and an exponent bias that is one higher.
template <int ExponentBits, int FractionBits>
double unsignedZeroFloat(unsigned bits)
{
    return bits == 0x80 ? notANumber
                        : smallFloat<ExponentBits, FractionBits, NonFinite::None>(bits) / 2;
}

double brainFloat(std::uint32_t bits)
{
    return std::bit_cast<float>(bits << 16);
}

double powerOfTwo(std::uint8_t exponent)
{
    return exponent == 255 ? notANumber : std::ldexp(1, exponent - 127);
}

template <typename Stored, auto Convert = std::identity{}>
constexpr NumberType numberType(std::string_view name, std::size_t bits = 8 * sizeof(Stored),
                                std::size_t numbersPerValue = 1)
{
    return {name, bits,
            [](const char* stored, std::span<double> values) {
                for (double& value : values) {
                    Stored one{};
                    std::memcpy(&one, stored, sizeof one);
                    value = static_cast<double>(Convert(one));
                    stored += sizeof one;
                }
            },
            numbersPerValue};
}

} // namespace

const NumberType* findNumberType(std::string_view name)
{
    using enum NonFinite;
    static constexpr std::array types{
        numberType<float>("F32"),
        numberType<double>("F64"),
        numberType<std::uint16_t, brainFloat>("BF16"),
        numberType<std::uint16_t, smallFloat<5, 10, HighestExponent>>("F16"),
        numberType<std::uint8_t, smallFloat<4, 3, AllOnes>>("F8_E4M3"),
        numberType<std::uint8_t, smallFloat<5, 2, HighestExponent>>("F8_E5M2"),
        numberType<std::uint8_t, unsignedZeroFloat<4, 3>>("F8_E4M3FNUZ"),
        numberType<std::uint8_t, unsignedZeroFloat<5, 2>>("F8_E5M2FNUZ"),
        numberType<std::uint8_t, powerOfTwo>("F8_E8M0"),
        numberType<std::uint8_t, smallFloat<2, 3, None>>("F6_E2M3", 6),
        numberType<std::uint8_t, smallFloat<3, 2, None>>("F6_E3M2", 6),
        numberType<std::uint8_t, smallFloat<2, 1, None>>("F4", 4),
        numberType<float>("C64", 32, 2),
        numberType<std::uint8_t>("BOOL"),
        numberType<std::uint8_t>("U8"),
        numberType<std::int8_t>("I8"),
        numberType<std::uint16_t>("U16"),
        numberType<std::int16_t>("I16"),
        numberType<std::uint32_t>("U32"),
        numberType<std::int32_t>("I32"),
        numberType<std::uint64_t>("U64"),
        numberType<std::int64_t>("I64")};
    const auto* found = std::ranges::find(types, name, &NumberType::name);
    return found == types.end() ? nullptr : found;
}

} // namespace lathe

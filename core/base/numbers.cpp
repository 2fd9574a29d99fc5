#include "base/numbers.h"

#include <array>
#include <charconv>
#include <cmath>

namespace lathe {
namespace {

template <typename Number>
std::optional<Number> parseWhole(std::string_view text)
{
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    Number value{};
    const auto [end, code] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (code != std::errc() || end != text.data() + text.size())
        return std::nullopt;
    return value;
}

template <typename Number, typename... Format>
std::string toChars(Number value, Format... format)
{
    if (std::isnan(value))
        return "nan";
    std::array<char, 400> buffer{};
    return {buffer.data(), std::to_chars(buffer.begin(), buffer.end(), value, format...).ptr};
}

} // namespace

std::optional<std::int64_t> parseInteger(std::string_view text)
{
    return parseWhole<std::int64_t>(text);
}

std::optional<double> parseNumber(std::string_view text)
{
    return parseWhole<double>(text);
}

std::string formatNumber(double value)
{
    return toChars(value);
}

std::string formatNumber(float value)
{
    return toChars(value);
}

std::string formatFixed(double value, int decimals)
{
    return toChars(value, std::chars_format::fixed, decimals);
}

std::string formatSignificant(double value, int digits)
{
    std::array<char, 40> text{};
    return std::isnan(value)
               ? "nan"
               : std::string(text.data(), std::to_chars(text.begin(), text.end(), value,
                                                        std::chars_format::general, digits)
                                              .ptr);
}

std::string formatBytes(std::uint64_t bytes)
{
    constexpr std::array units{" B", " kB", " MB", " GB", " TB"};
    auto size = static_cast<double>(bytes);
    std::size_t unit = 0;
    for (; size >= 999.5 && unit + 1 < units.size(); ++unit)
        size /= 1000;
    return formatFixed(size, unit > 0 && size < 10 ? 1 : 0) + units[unit];
}

Message formatDuration(double seconds)
{
    const long long whole = std::llround(std::fmin(std::fmax(seconds, 0), 1e12));
    if (whole < 60)
        return msg("%1 s", whole);
    if (whole < 3600)
        return msg("%1 min %2 s", whole / 60, whole % 60);
    return msg("%1 h %2 min", whole / 3600, whole / 60 % 60);
}

} // namespace lathe

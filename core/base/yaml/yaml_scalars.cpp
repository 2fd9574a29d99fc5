#include "base/yaml/yaml_scalars.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lathe {
namespace {

constexpr std::string_view standardTag = "tag:yaml.org,2002:";

Json coreScalar(const std::string& text)
{
    const std::string word = lowered(text);
    if (word == "true" || word == "false")
        return word == "true";
    if (word == ".nan")
        return std::numeric_limits<double>::quiet_NaN();
    if (word == ".inf" || word == "+.inf" || word == "-.inf")
        return (word[0] == '-' ? -1 : 1) * std::numeric_limits<double>::infinity();
    if (const auto integer = parseInteger(text))
        return *integer;
    if (const auto number = parseNumber(text); number && std::isfinite(*number))
        return *number;
    return text;
}

/// Parses an unsigned hexadecimal, binary or octal integer: 0x1F, 0b11, 017.
std::optional<std::int64_t> integerWithBase(std::string_view digits)
{
    const int base = digits.starts_with("0x") ? 16 : digits.starts_with("0b") ? 2 : 8;
    digits.remove_prefix(base == 8 ? 0 : 2);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value, base);
    return error == std::errc() && end == digits.end() && value >= 0 ? std::optional(value)
                                                                     : std::nullopt;
}

Json pyYamlScalar(const std::string& text)
{
    const std::string word = lowered(text);
    if (word == "yes" || word == "on" || word == "no" || word == "off")
        return word == "yes" || word == "on";
    const std::size_t sign = text.starts_with('-') || text.starts_with('+') ? 1 : 0;
    const std::string digits = replaced(text.substr(sign), "_", "");
    const bool hasPoint = digits.find('.') != std::string::npos;
    if (text[sign] == '_')
        return text;
    if (digits.starts_with('0') && !hasPoint) {
        const auto value = integerWithBase(digits);
        return value ? Json(text[0] == '-' ? -*value : *value) : Json(text);
    }
    const Json value = coreScalar(text.substr(0, sign) + digits);
    const std::size_t exponent = lowered(digits).find('e');
    const bool wellFormed =
        hasPoint && (exponent == std::string::npos || digits[exponent + 1] == '-' ||
                     digits[exponent + 1] == '+');
    return value.is_string() || (value.is_number_float() && !wellFormed) ? Json(text) : value;
}

std::string spelledScalar(const std::string& text, const std::string& tag)
{
    // These characters cover numbers, booleans and dates. Any other scalar is a string to every
    // reader, so quoting it keeps its type.
    const bool harmless =
        !text.empty() && !text.ends_with(':') && text != "-" &&
        std::ranges::all_of(lowered(text), [](char character) {
            return std::string_view("abcdefghijklmnopqrstuvwxyz0123456789_.+-: ").find(character) !=
                   std::string_view::npos;
        });
    if (tag == "?" && harmless)
        return text;
    const bool tagged = tag.starts_with(standardTag) && !tag.ends_with(":str");
    return (tagged ? "!!" + tag.substr(standardTag.size()) + " " : "") + dumpYamlInline(text);
}

} // namespace

Json typedScalar(const std::string& text, const std::string& tag, YamlSchema schema)
{
    if (schema == YamlSchema::Spelled)
        return spelledScalar(text, tag);
    if (tag == "!" || tag == std::string(standardTag) + "str")
        return text;
    return schema == YamlSchema::PyYaml && tag == "?" ? pyYamlScalar(text) : coreScalar(text);
}

} // namespace lathe

#include "base/yaml/yaml.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <array>

// yaml-cpp's emitter leaves "NO" and "007" unquoted and writes 2e-05, all of which PyYAML reads
// back as another type.
namespace lathe {
namespace {

std::string yamlNumber(double value)
{
    if (!std::isfinite(value))
        return std::isnan(value) ? ".nan" : value > 0 ? ".inf" : "-.inf";
    std::string text = formatNumber(value);
    if (text.find('.') == std::string::npos)
        text.insert(std::min(text.find('e'), text.size()), ".0");
    return text;
}

std::string yamlText(const std::string& text)
{
    constexpr std::string_view first = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_/";
    constexpr std::array reserved{"y", "n", "yes", "no", "on", "off", "true", "false", "null"};
    const bool plain =
        text.find_first_of(first) == 0 && !text.ends_with(' ') &&
        text.find_first_not_of(std::string(first) + "0123456789.- ") == std::string::npos &&
        std::find(reserved.begin(), reserved.end(), lowered(text)) == reserved.end();
    if (plain)
        return text;
    // Escape the characters that JSON leaves bare but YAML forbids or takes for line breaks.
    std::string quoted = dumpJson(text);
    std::string result;
    for (std::size_t i = 0; i < quoted.size();) {
        const std::string_view rest = std::string_view(quoted).substr(i);
        std::size_t length = rest[0] == '\x7F' ? 1 : 0;
        if (rest[0] == '\xC2' && static_cast<unsigned char>(rest[1]) < 0xA0)
            length = 2;
        for (const char* other : {"\u2028", "\u2029", "\uFEFF", "\uFFFE", "\uFFFF"})
            length = rest.starts_with(other) ? 3 : length;
        result += length == 0 ? std::string(1, rest[0])
                              : Json(rest.substr(0, length)).dump(-1, ' ', true).substr(1, 6);
        i += std::max<std::size_t>(length, 1);
    }
    return result;
}

std::string inlineYaml(const Json& spelled)
{
    if (spelled.is_string())
        return spelled;
    std::vector<std::string> items;
    for (const auto& item : spelled.items())
        items.push_back((spelled.is_object() ? item.key() + ": " : "") + inlineYaml(item.value()));
    return spelled.is_object() ? "{" + joined(items, ", ") + "}" : "[" + joined(items, ", ") + "]";
}

bool isYamlBlock(const Json& spelled)
{
    return spelled.is_object() && !spelled.empty();
}

/// Appends `map` in block style. `prefix` goes before the first key: the indent, with a dash if the
/// map is an item of a list.
void appendYamlBlock(std::string& out, const Json& map, std::string prefix)
{
    const std::string indent(prefix.size(), ' ');
    for (const auto& [key, value] : map.items()) {
        out.append(std::exchange(prefix, indent)).append(key).append(":");
        if (isYamlBlock(value)) {
            appendYamlBlock(out += '\n', value, indent + "  ");
        } else if (value.is_array() && !value.empty() && std::ranges::all_of(value, isYamlBlock)) {
            out += '\n';
            for (const Json& item : value)
                appendYamlBlock(out, item, indent + "  - ");
        } else {
            out += " " + inlineYaml(value) + "\n";
        }
    }
}

} // namespace

Json spelledYaml(const Json& value)
{
    if (value.is_string())
        return yamlText(value.get<std::string>());
    if (value.is_number_float())
        return yamlNumber(value.get<double>());
    if (value.is_object()) {
        Json::object_t map;
        for (const auto& item : value.items())
            map.emplace_back(yamlText(item.key()), spelledYaml(item.value()));
        return map;
    }
    if (!value.is_array())
        return value.dump();
    Json items = Json::array();
    for (const Json& item : value)
        items.push_back(spelledYaml(item));
    return items;
}

std::string dumpSpelledYaml(const Json& spelled)
{
    if (!isYamlBlock(spelled))
        return inlineYaml(spelled) + "\n";
    std::string out;
    appendYamlBlock(out, spelled, "");
    return out;
}

std::string dumpYamlInline(const Json& value)
{
    return inlineYaml(spelledYaml(value));
}

std::string dumpYaml(const Json& value)
{
    return dumpSpelledYaml(spelledYaml(value));
}

} // namespace lathe

#include "data/datasets/pairs/record_text.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

constexpr std::string_view fieldSeparator = " | ";

} // namespace

std::string recordText(const std::vector<std::string>& fields,
                       const std::vector<std::string>& values)
{
    if (fields.empty())
        return values.at(0);
    std::string text;
    for (std::size_t i = 0; i < fields.size(); ++i)
        appendField(text, fields[i], values.at(i));
    return text;
}

void appendField(std::string& text, std::string_view field, std::string_view cell)
{
    if (const std::string_view value = trimmed(cell); !value.empty())
        text.append(text.empty() ? "" : fieldSeparator).append(field).append(": ").append(value);
}

std::vector<RecordPart> splitRecord(std::string_view text, const std::vector<std::string>& fields)
{
    std::vector<RecordPart> parts{{.value = text}};
    std::size_t valueStart = 0;
    const auto takeName = [&](std::size_t start, std::size_t gap) {
        const std::string_view rest = text.substr(start + gap);
        const auto field = std::ranges::find_if(fields, [&](const std::string& name) {
            return rest.starts_with(name) && rest.substr(name.size()).starts_with(": ");
        });
        if (field == fields.end())
            return;
        parts.back().value = text.substr(valueStart, start - valueStart);
        valueStart = start + gap + field->size() + 1;
        parts.push_back({static_cast<std::size_t>(field - fields.begin()),
                         text.substr(start, valueStart - start), text.substr(valueStart)});
    };
    takeName(0, 0);
    for (std::size_t at = text.find(fieldSeparator, valueStart); at != std::string_view::npos;
         at = text.find(fieldSeparator, std::max(at + 1, valueStart)))
        takeName(at, fieldSeparator.size());
    if (parts.front().value.empty())
        parts.erase(parts.begin());
    return parts;
}

SidedName parseSidedName(const std::string& column, std::size_t convention)
{
    static const std::array<std::array<std::string, 2>, sideConventions> markers{
        {{"left", "right"}, {"ltable", "rtable"}, {"a", "b"}, {"l", "r"}, {"x", "y"}, {"1", "2"}}};
    const std::string key = columnKey(column);
    const auto& [left, right] = markers.at(convention);
    for (const std::string& marker : {left, right}) {
        const auto side = marker == left ? SidedName::Side::Left : SidedName::Side::Right;
        if (key == marker && marker.size() > 1)
            return {"text", side};
        if (key.starts_with(marker + "_"))
            return {key.substr(marker.size() + 1), side};
        if (key.ends_with("_" + marker))
            return {key.substr(0, key.size() - marker.size() - 1), side};
        if (left == "1" && key.size() > 1 && key.ends_with(marker))
            return {key.substr(0, key.size() - 1), side};
    }
    return {key};
}

SidedName parseSidedName(const std::string& column)
{
    SidedName name;
    for (std::size_t i = 0; i < sideConventions && name.side == SidedName::Side::None; ++i)
        name = parseSidedName(column, i);
    return name;
}

} // namespace lathe

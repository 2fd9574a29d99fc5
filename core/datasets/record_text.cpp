#include "datasets/record_text.h"

#include "base/strings.h"
#include "tables/cells.h"

namespace lathe {

std::string recordText(const std::vector<std::string>& fields,
                       const std::vector<std::string>& values)
{
    if (fields.empty())
        return values.at(0);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < fields.size(); ++i) {
        if (const std::string_view value = trimmed(values.at(i)); !value.empty())
            parts.push_back(fields[i] + ": " + std::string(value));
    }
    return joined(parts, " | ");
}

SidedName parseSidedName(const std::string& column)
{
    const std::pair<std::string, std::string> markers[] = {
        {"left", "right"}, {"ltable", "rtable"}, {"a", "b"}, {"l", "r"}, {"x", "y"}, {"1", "2"}};
    const std::string key = columnKey(column);
    for (const auto& [left, right] : markers) {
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
    }
    return {key};
}

} // namespace lathe

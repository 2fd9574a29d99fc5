#include "tables/cells.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <set>
#include <utility>

namespace lathe {

std::optional<bool> parseFlag(std::string_view cell)
{
    static const std::set<std::string> yes{"true", "yes", "y", "match"};
    static const std::set<std::string> no{"false",    "no",        "n",       "nomatch",
                                          "no_match", "non_match", "nonmatch"};
    const std::string word = columnKey(cell);
    if (yes.contains(word) || no.contains(word))
        return yes.contains(word);
    std::string digits(trimmed(cell));
    std::ranges::replace(digits, ',', '.');
    const auto number = parseNumber(digits);
    return number == 0.0 || number == 1.0 ? std::optional(number == 1.0) : std::nullopt;
}

std::string columnKey(std::string_view name)
{
    std::string key;
    bool gap = false;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool hardSpace = name.substr(i).starts_with("\u00A0");
        i += hardSpace ? 1 : 0;
        if (hardSpace || std::string_view(" \t\r\n_.-").find(name[i]) != std::string_view::npos) {
            gap = true;
            continue;
        }
        if (std::exchange(gap, false) && !key.empty())
            key += '_';
        key += name[i];
    }
    return lowered(key);
}

} // namespace lathe

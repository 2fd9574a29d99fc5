#include "base/name_words.h"

#include "base/strings.h"

#include <algorithm>

namespace lathe {

std::vector<std::string> wordsOfName(std::string_view name)
{
    const auto isIn = [&](std::size_t at, char first, char last) {
        return at < name.size() && name[at] >= first && name[at] <= last;
    };
    const auto isUpper = [&](std::size_t at) { return isIn(at, 'A', 'Z'); };
    const auto isLower = [&](std::size_t at) { return isIn(at, 'a', 'z'); };
    const auto isDigit = [&](std::size_t at) { return isIn(at, '0', '9'); };
    std::vector<std::string> words;
    for (std::size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
        for (end = start; isUpper(end);)
            ++end;
        // The last capital of "APIKey" starts the next word, but that of "MAEs" does not.
        if (end > start + 1 && isLower(end) && (name[end] != 's' || isLower(end + 1))) {
            --end;
        } else {
            while (isLower(end))
                ++end;
            while (isDigit(end))
                ++end;
        }
        if (end > start)
            words.push_back(lowered(name.substr(start, end - start)));
    }
    return words;
}

bool isListed(std::string_view word, std::string_view list)
{
    if (word.empty() || word.find(' ') != word.npos)
        return false;
    for (std::size_t at = 0; (at = list.find(word, at)) != list.npos; ++at) {
        const std::size_t end = at + word.size();
        if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' '))
            return true;
    }
    return false;
}

bool containsAnyOf(std::string_view text, std::initializer_list<std::string_view> parts)
{
    const std::string lower = lowered(text);
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return lower.find(part) != lower.npos; });
}

} // namespace lathe

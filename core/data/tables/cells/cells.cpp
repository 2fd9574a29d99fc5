#include "data/tables/cells/cells.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/amount_cells.h"
#include "data/tables/cells/time_cells.h"

#include <utf8proc.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

namespace lathe {
namespace {

std::string mappedText(std::string_view text, int options)
{
    // utf8proc takes quadratic time over a run of accents, and no name or class is this long.
    constexpr std::size_t longestMapped = 4096;
    utf8proc_uint8_t* result = nullptr;
    const auto length =
        text.size() > longestMapped ||
                std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; })
            ? -1
            : utf8proc_map(
                  reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &result,
                  static_cast<utf8proc_option_t>(UTF8PROC_STABLE | UTF8PROC_COMPOSE | options));
    const std::unique_ptr<void, void (*)(void*)> owner(result, std::free);
    return length < 0 ? std::string(text) : std::string(result, result + length);
}

/// Whether a character only separates the words of a name.
bool isKeyGap(char letter)
{
    return letter == ' ' || letter == '_' || letter == '.' || letter == '-' || letter == '\t' ||
           letter == '\r' || letter == '\n';
}

} // namespace

std::string composed(std::string_view text)
{
    return mappedText(text, 0);
}

std::string looseKey(std::string_view name)
{
    std::string key = mappedText(name, UTF8PROC_CASEFOLD | UTF8PROC_IGNORE);
    std::size_t size = 0;
    for (std::size_t i = 0; i < key.size(); ++i) {
        const char letter = key[i];
        if (std::string_view(key).substr(i).starts_with("\u00A0"))
            ++i;
        else if (!isKeyGap(letter))
            key[size++] =
                letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter | 0x20) : letter;
    }
    key.resize(size);
    return key;
}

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

bool isMissing(std::string_view cell)
{
    static const std::set<std::string> marks{"",     "?",    "-",   ".",    "na",   "n/a",
                                             "#n/a", "<na>", "nan", "null", "none", "\\n"};
    return trimmed(cell).size() <= 4 && marks.contains(lowered(trimmed(cell)));
}

bool isValue(std::string_view cell)
{
    const std::string_view word = trimmed(cell);
    return !word.empty() && (isNumber(word) || parseFlag(word) || isMissing(word) ||
                             isSeries(word) || (word.starts_with('#') && word.ends_with('!')));
}

std::string categoryKey(std::string_view name)
{
    const std::string folded = lowered(mappedText(name, UTF8PROC_CASEFOLD));
    std::string key;
    bool gap = false;
    for (std::size_t at = 0, length = 1; at < folded.size(); at += length) {
        utf8proc_int32_t point = static_cast<unsigned char>(folded[at]);
        const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(&folded[at]);
        const auto left = static_cast<utf8proc_ssize_t>(folded.size() - at);
        length = point < 0x80 ? 1 : std::max(1L, utf8proc_iterate(bytes, left, &point));
        const bool space = point == ' ' || (point >= '\t' && point <= '\r') ||
                           (point >= 0x80 && utf8proc_category(point) == UTF8PROC_CATEGORY_ZS);
        if (gap && !space && !key.empty())
            key += ' ';
        if (!space)
            key.append(folded, at, length);
        gap = space;
    }
    return key;
}

std::string columnKey(std::string_view name)
{
    std::string key;
    bool gap = false;
    for (std::size_t i = 0; i < name.size(); ++i) {
        const bool hardSpace = name.substr(i).starts_with("\u00A0");
        i += hardSpace ? 1 : 0;
        if (hardSpace || isKeyGap(name[i])) {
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

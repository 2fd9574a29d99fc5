#include "data/datasets/pairs/joined_codes.h"

#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

bool isCodeDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isCodeLetter(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

void appendJoined(std::string& text, std::string_view word)
{
    const bool isCode =
        std::ranges::any_of(word, isCodeDigit) && std::ranges::any_of(word, isCodeLetter);
    const auto joins = [](char before, char after) {
        return (isCodeLetter(before) && (isCodeLetter(after) || isCodeDigit(after))) ||
               (isCodeDigit(before) && isCodeLetter(after));
    };
    for (std::size_t i = 0; i < word.size(); ++i) {
        const bool isInner = i > 0 && i + 1 < word.size() && (word[i] == '-' || word[i] == '/');
        if (!isCode || !isInner || !joins(word[i - 1], word[i + 1]))
            text += word[i];
    }
}

std::size_t wordsInCommon(const std::string& left, const std::string& right)
{
    const std::vector<std::string> words = splitAt(lowered(left), ' ');
    std::set<std::string> unmatched(words.begin(), words.end());
    const std::size_t before = unmatched.size();
    for (const std::string& word : splitAt(lowered(right), ' '))
        unmatched.erase(word);
    return before - unmatched.size();
}

} // namespace

std::string withJoinedCodes(std::string_view record, const std::vector<std::string>& fields)
{
    std::string text;
    for (const RecordPart& part : splitRecord(record, fields)) {
        text += part.name;
        for (std::string_view rest = part.value; !rest.empty();) {
            const std::size_t end = std::min(rest.find_first_of(" \t\n\r"), rest.size() - 1) + 1;
            appendJoined(text, rest.substr(0, end));
            rest.remove_prefix(end);
        }
    }
    return text;
}

bool joiningCodesHelps(const std::vector<TextPair>& pairs, const std::vector<std::string>& fields)
{
    const auto helped = std::ranges::count_if(pairs, [&](const TextPair& pair) {
        return pair.label && wordsInCommon(withJoinedCodes(pair.left, fields),
                                           withJoinedCodes(pair.right, fields)) >
                                 wordsInCommon(pair.left, pair.right);
    });
    return helped > 1 && helped * 50 >= std::ranges::count_if(pairs, &TextPair::label);
}

} // namespace lathe

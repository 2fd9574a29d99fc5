#include "text/normalizers.h"

#include "text/bert_characters.h"
#include "text/character_map.h"
#include "text/unicode.h"

namespace lathe {
namespace {

std::string withoutCharacters(std::string_view text, bool (*unwanted)(char32_t))
{
    std::string result;
    forEachCharacter(text, [&](Character character) {
        if (!unwanted(character.code))
            result += character.bytes;
    });
    return result;
}

} // namespace

Normalizer bertNormalizer(BertRules rules)
{
    return [rules](std::string_view text) {
        std::string result;
        forEachCharacter(text, [&](Character character) {
            if (rules.cleanText && (character.code == 0xFFFD || isControl(character.code)))
                return;
            if (rules.cleanText && isWhiteSpace(character.code))
                result += ' ';
            else if (rules.spaceIdeographs && isIdeograph(character.code))
                result.append(" ").append(character.bytes).append(" ");
            else
                result += character.bytes;
        });
        if (rules.stripAccents)
            result = withoutCharacters(toNormalForm(result, NormalForm::Nfd), isNonSpacingMark);
        return rules.lowerCase ? toLowerCase(result) : result;
    };
}

Normalizer replacingNormalizer(const Pattern& pattern, const std::string& replacement)
{
    return [pattern, replacement](std::string_view text) {
        std::string result;
        pattern.forEachPiece(text, [&](std::string_view piece, bool matched) {
            result += matched ? replacement : piece;
        });
        return result;
    };
}

Normalizer strippingNormalizer(bool left, bool right)
{
    return [left, right](std::string_view text) {
        text = left ? withoutLeadingSpace(text) : text;
        return std::string(right ? withoutTrailingSpace(text) : text);
    };
}

Normalizer markRemovingNormalizer()
{
    return [](std::string_view text) { return withoutCharacters(text, isMark); };
}

Normalizer characterMapNormalizer(std::string_view compiledMap)
{
    return [map = CharacterMap(compiledMap)](std::string_view text) {
        constexpr std::size_t longestWholeGrapheme = 5;
        std::string result;
        while (!text.empty()) {
            const std::string_view grapheme = text.substr(0, graphemeLength(text));
            text.remove_prefix(grapheme.size());
            const auto whole = grapheme.size() <= longestWholeGrapheme ? map.shortestMatch(grapheme)
                                                                       : std::nullopt;
            if (whole) {
                result += *whole;
                continue;
            }
            forEachCharacter(grapheme, [&](Character character) {
                result += map.shortestMatch(character.bytes).value_or(character.bytes);
            });
        }
        return result;
    };
}

} // namespace lathe

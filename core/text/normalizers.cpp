#include "text/normalizers.h"

#include "base/error.h"
#include "text/bert_characters.h"
#include "text/unicode.h"

#include <cstring>
#include <optional>
#include <vector>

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

/// A 32-bit size, a double-array trie of that size, then the zero-ended replacements.
class CharacterMap {
public:
    explicit CharacterMap(std::string_view compiled)
    {
        std::uint32_t size = 0;
        if (compiled.size() >= sizeof size)
            std::memcpy(&size, compiled.data(), sizeof size);
        if (size < 4 || size > compiled.size() - sizeof size)
            throw InputError("its character map is cut short");
        m_units.resize(size / 4);
        std::memcpy(m_units.data(), compiled.data() + sizeof size, m_units.size() * 4);
        m_replacements = compiled.substr(sizeof size + size);
    }

    /// The replacement of the shortest key that starts `text`.
    std::optional<std::string_view> find(std::string_view text) const
    {
        std::uint32_t node = childOffset(m_units[0]);
        for (const char letter : text) {
            const auto byte = static_cast<unsigned char>(letter);
            node ^= byte;
            const std::uint32_t unit = unitAt(node);
            if (byte == 0 || (unit & 0x800000FF) != byte)
                break;
            node ^= childOffset(unit);
            if ((unit & 0x100) != 0) {
                const std::size_t start = unitAt(node) & 0x7FFFFFFF;
                return m_replacements.c_str() + std::min(start, m_replacements.size());
            }
        }
        return std::nullopt;
    }

private:
    static std::uint32_t childOffset(std::uint32_t unit)
    {
        return (unit >> 10) << ((unit & 0x200) >> 6);
    }
    std::uint32_t unitAt(std::uint32_t node) const
    {
        return node < m_units.size() ? m_units[node] : 0;
    }

    std::vector<std::uint32_t> m_units;
    std::string m_replacements;
};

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
            const auto whole =
                grapheme.size() <= longestWholeGrapheme ? map.find(grapheme) : std::nullopt;
            if (whole) {
                result += *whole;
                continue;
            }
            forEachCharacter(grapheme, [&](Character character) {
                result += map.find(character.bytes).value_or(character.bytes);
            });
        }
        return result;
    };
}

} // namespace lathe

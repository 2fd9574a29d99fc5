#include "text/word_splitters.h"

#include "text/bert_characters.h"

#include "text/unicode.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

WordSplitter splitAtSpace(bool isolatePunctuation)
{
    return [isolatePunctuation](std::string_view text, bool, Words& words) {
        bool inWord = false;
        forEachCharacter(text, [&](Character character) {
            const bool space = isWhiteSpace(character.code);
            const bool alone = isolatePunctuation && isPunctuation(character.code);
            if (!space && inWord && !alone)
                words.back() += character.bytes;
            else if (!space)
                words.emplace_back(character.bytes);
            inWord = !space && !alone;
        });
    };
}

constexpr std::array<char32_t, 256> printableBytes = [] {
    std::array<char32_t, 256> table{};
    char32_t spare = 256;
    for (char32_t byte = 0; byte < 256; ++byte)
        table[byte] = (byte > 32 && byte < 127) || (byte > 160 && byte != 173) ? byte : spare++;
    return table;
}();

std::string asPrintableBytes(std::string_view text)
{
    std::string result;
    for (const char byte : text)
        result += toUtf8(printableBytes[static_cast<unsigned char>(byte)]);
    return result;
}

} // namespace

WordSplitter spaceSplitter()
{
    return splitAtSpace(false);
}

WordSplitter bertSplitter()
{
    return splitAtSpace(true);
}

WordSplitter wordClassSplitter()
{
    return [](std::string_view text, bool, Words& words) {
        enum class Kind { Space, Word, Other } previous = Kind::Space;
        forEachCharacter(text, [&](Character character) {
            const Kind kind = isWhiteSpace(character.code)      ? Kind::Space
                              : isWordCharacter(character.code) ? Kind::Word
                                                                : Kind::Other;
            if (kind != Kind::Space && kind == previous)
                words.back() += character.bytes;
            else if (kind != Kind::Space)
                words.emplace_back(character.bytes);
            previous = kind;
        });
    };
}

WordSplitter patternSplitter(const Pattern& pattern, Matches matches, bool invert)
{
    return [=](std::string_view text, bool, Words& words) {
        std::optional<bool> previous;
        pattern.forEachPiece(text, [&](std::string_view piece, bool found) {
            const bool splits = found != invert;
            const bool joins = (matches == Matches::InRuns && previous == splits) ||
                               (matches == Matches::EndWords && splits && previous == false) ||
                               (matches == Matches::StartWords && !splits && previous == true);
            if (joins)
                words.back() += piece;
            else if (!splits || matches != Matches::Removed)
                words.emplace_back(piece);
            previous = splits;
        });
    };
}

WordSplitter metaspaceSplitter(const std::string& marker, Prepend prepend, bool split)
{
    return [=](std::string_view text, bool first, Words& words) {
        const bool marked = text.starts_with(' ') || text.starts_with(marker);
        const bool wanted = prepend == Prepend::Always || (prepend == Prepend::First && first);
        words.push_back(wanted && !marked ? marker : "");
        forEachCharacter(text, [&](Character character) {
            const bool space = character.code == ' ' || character.bytes == marker;
            if (space && split && !words.back().empty())
                words.emplace_back();
            words.back() += space ? marker : character.bytes;
        });
    };
}

WordSplitter byteLevelSplitter(bool addPrefixSpace, bool split)
{
    // PCRE2's own \s also takes U+180E, which Unicode no longer counts as space.
    const std::string space = R"(\t-\r\x{85}\p{Z})";
    const Pattern pattern(R"('(?:s|t|re|ve|m|ll|d)| ?\p{L}+| ?\p{N}+| ?[^)" + space +
                          R"(\p{L}\p{N}]+|[)" + space + "]+(?![^" + space + "])|[" + space + "]+");
    return [=](std::string_view text, bool, Words& words) {
        const std::string whole =
            (addPrefixSpace && !text.starts_with(' ') ? " " : "") + std::string(text);
        if (!split)
            return words.push_back(asPrintableBytes(whole));
        pattern.forEachPiece(
            whole, [&](std::string_view piece, bool) { words.push_back(asPrintableBytes(piece)); });
    };
}

std::optional<char> byteOfPrintable(char32_t code)
{
    const auto* found = std::ranges::find(printableBytes, code);
    if (found == printableBytes.end())
        return std::nullopt;
    return static_cast<char>(found - printableBytes.begin());
}

} // namespace lathe

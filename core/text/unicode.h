#pragma once

#include <string>
#include <string_view>

namespace lathe {

/// One character of UTF-8 text.
struct Character {
    char32_t code = 0;
    std::string_view bytes;
};

/// The character that starts a non-empty text. A bad byte is one U+FFFD.
Character firstCharacter(std::string_view text);
Character lastCharacter(std::string_view text);

template <typename Visitor>
void forEachCharacter(std::string_view text, Visitor&& visit)
{
    while (!text.empty()) {
        const Character character = firstCharacter(text);
        text.remove_prefix(character.bytes.size());
        visit(character);
    }
}

std::string toUtf8(char32_t code);

enum class NormalForm { Nfc, Nfd, Nfkc, Nfkd };
std::string toNormalForm(std::string_view text, NormalForm form);
std::string toLowerCase(std::string_view text);

/// The length in bytes of the extended grapheme cluster that starts a non-empty text.
std::size_t graphemeLength(std::string_view text);

std::string_view withoutLeadingSpace(std::string_view text);
std::string_view withoutTrailingSpace(std::string_view text);

bool isWhiteSpace(char32_t code);
bool isWordCharacter(char32_t code);
bool isMark(char32_t code);
/// Whether a character is none of these: a combining mark, white space, invisible, U+FFFD.
bool isBaseCharacter(char32_t code);

} // namespace lathe

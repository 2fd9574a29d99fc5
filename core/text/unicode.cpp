#include "text/unicode.h"

#include "base/error.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <vector>

namespace lathe {
namespace {

const utf8proc_uint8_t* utf8Bytes(std::string_view text)
{
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

bool inCategories(char32_t code, utf8proc_category_t first, utf8proc_category_t last)
{
    const utf8proc_category_t category = utf8proc_category(static_cast<utf8proc_int32_t>(code));
    return category >= first && category <= last;
}

/// Whether NFC leaves the character alone wherever it stands, for Latin, Cyrillic, common
/// punctuation, Japanese and Chinese. Other characters take the slow way.
bool staysInNfc(char32_t code)
{
    constexpr std::pair<char32_t, char32_t> ranges[] = {
        {0, 0x2FF},       {0x3041, 0x3096}, {0x4E00, 0x9FFF}, {0x30A0, 0x30FF},
        {0x3000, 0x3029}, {0xFF01, 0xFFEE}, {0x2010, 0x205F}, {0x400, 0x482}};
    return std::ranges::any_of(
        ranges, [code](const auto& range) { return code >= range.first && code <= range.second; });
}

bool isSurelyNfc(std::string_view text)
{
    bool sure = true;
    forEachCharacter(text, [&](Character character) { sure = sure && staysInNfc(character.code); });
    return sure;
}

/// Does what utf8proc_decompose does, without its quadratic time to order a run of accents.
std::vector<utf8proc_int32_t> decomposed(std::string_view text, utf8proc_option_t options)
{
    std::vector<utf8proc_int32_t> codes;
    codes.reserve(text.size() + 1);
    std::array<utf8proc_int32_t, 32> parts{}; // the longest decomposition has 18
    forEachCharacter(text, [&](Character character) {
        if (character.code == 0xFFFD && character.bytes.size() == 1)
            throw InputError(msg("The text is not valid UTF-8."));
        const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character.code),
                                                   parts.data(), parts.size(), options, nullptr);
        codes.insert(codes.end(), parts.begin(), parts.begin() + count);
    });
    const auto classOf = [](auto code) { return utf8proc_get_property(code)->combining_class; };
    for (auto run = codes.begin(); run != codes.end();) {
        const auto end = std::find_if_not(run, codes.end(), classOf);
        if (end - run > 1)
            std::stable_sort(run, end,
                             [&](auto one, auto other) { return classOf(one) < classOf(other); });
        run = std::find_if(end, codes.end(), classOf);
    }
    return codes;
}

} // namespace

Character firstCharacter(std::string_view text)
{
    if (static_cast<unsigned char>(text[0]) < 0x80)
        return {static_cast<char32_t>(text[0]), text.substr(0, 1)};
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(utf8Bytes(text), std::ssize(text), &code);
    if (length <= 0)
        return {0xFFFD, text.substr(0, 1)};
    return {static_cast<char32_t>(code), text.substr(0, static_cast<std::size_t>(length))};
}

Character lastCharacter(std::string_view text)
{
    std::size_t start = text.size() - 1;
    while (start > 0 && (text[start] & 0xC0) == 0x80)
        --start;
    return firstCharacter(text.substr(start));
}

std::string toUtf8(char32_t code)
{
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
    return {bytes.begin(), bytes.begin() + length};
}

std::string toNormalForm(std::string_view text, NormalForm form)
{
    if (std::all_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) == 0; }) ||
        (form == NormalForm::Nfc && isSurelyNfc(text)))
        return std::string(text);
    const bool compose = form == NormalForm::Nfc || form == NormalForm::Nfkc;
    const bool compatible = form == NormalForm::Nfkc || form == NormalForm::Nfkd;
    const auto options = static_cast<utf8proc_option_t>(
        UTF8PROC_STABLE | (compose ? UTF8PROC_COMPOSE : UTF8PROC_DECOMPOSE) |
        (compatible ? UTF8PROC_COMPAT : 0));
    std::vector<utf8proc_int32_t> codes = decomposed(text, options);
    const std::ptrdiff_t count = std::ssize(codes);
    codes.push_back(0); // utf8proc_reencode writes UTF-8 in place, and needs room for a zero
    const auto length = utf8proc_reencode(codes.data(), count, options);
    return {reinterpret_cast<const char*>(codes.data()), static_cast<std::size_t>(length)};
}

std::string toLowerCase(std::string_view text)
{
    std::string result;
    forEachCharacter(text, [&](Character character) {
        // The one letter whose lower case is two characters, whatever the language.
        if (character.code == U'İ')
            result += "i\u0307";
        else
            result += toUtf8(static_cast<char32_t>(
                utf8proc_tolower(static_cast<utf8proc_int32_t>(character.code))));
    });
    return result;
}

std::size_t graphemeLength(std::string_view text)
{
    Character previous = firstCharacter(text);
    std::size_t length = previous.bytes.size();
    utf8proc_int32_t state = 0;
    while (length < text.size()) {
        const Character next = firstCharacter(text.substr(length));
        if (utf8proc_grapheme_break_stateful(static_cast<utf8proc_int32_t>(previous.code),
                                             static_cast<utf8proc_int32_t>(next.code), &state))
            break;
        length += next.bytes.size();
        previous = next;
    }
    return length;
}

std::string_view withoutLeadingSpace(std::string_view text)
{
    while (!text.empty() && isWhiteSpace(firstCharacter(text).code))
        text.remove_prefix(firstCharacter(text).bytes.size());
    return text;
}

std::string_view withoutTrailingSpace(std::string_view text)
{
    while (!text.empty() && isWhiteSpace(lastCharacter(text).code))
        text.remove_suffix(lastCharacter(text).bytes.size());
    return text;
}

bool isWhiteSpace(char32_t code)
{
    return (code >= 9 && code <= 13) || code == 0x85 ||
           inCategories(code, UTF8PROC_CATEGORY_ZS, UTF8PROC_CATEGORY_ZP);
}

bool isWordCharacter(char32_t code)
{
    return inCategories(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_NL) ||
           inCategories(code, UTF8PROC_CATEGORY_PC, UTF8PROC_CATEGORY_PC);
}

bool isMark(char32_t code)
{
    return inCategories(code, UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME);
}

bool isBaseCharacter(char32_t code)
{
    return inCategories(code, UTF8PROC_CATEGORY_LU, UTF8PROC_CATEGORY_SO) && !isMark(code) &&
           code != 0xFFFD;
}

} // namespace lathe

#include "linkage/records/normal_form.h"

#include "base/error.h"
#include "base/strings.h"

#include <unicode/translit.h>

#include <algorithm>
#include <memory>
#include <unordered_map>

namespace lathe {
namespace {

bool isAscii(char letter)
{
    return static_cast<unsigned char>(letter) < 0x80;
}

bool isDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

bool isWordByte(char letter)
{
    return isDigit(letter) || (letter >= 'a' && letter <= 'z') || !isAscii(letter);
}

std::unique_ptr<icu::Transliterator> newTransliterator()
{
    UErrorCode status = U_ZERO_ERROR;
    std::unique_ptr<icu::Transliterator> made(icu::Transliterator::createInstance(
        "NFKC; Any-Latin; Lower; Latin-ASCII; [[:M:][:Cf:][:Lm:]] Remove", UTRANS_FORWARD, status));
    if (U_FAILURE(status) != 0)
        throw Error(msg("ICU cannot transliterate: %1", u_errorName(status)));
    return made;
}

/// ICU takes microseconds for each character, and words repeat.
const std::string& inLatinLetters(std::string_view word)
{
    thread_local const auto transliterator = newTransliterator();
    thread_local std::unordered_map<std::string, std::string> known;
    if (known.size() > 200'000)
        known.clear();
    const auto [entry, isNew] = known.try_emplace(std::string(word));
    if (isNew) {
        auto text = icu::UnicodeString::fromUTF8(entry->first);
        transliterator->transliterate(text);
        for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
            const UChar32 letter = text.char32At(at);
            if (const std::int32_t digit = u_charDigitValue(letter); digit >= 0)
                entry->second += static_cast<char>('0' + digit);
            else if (letter < 0x80 || u_isalnum(letter) != 0)
                icu::UnicodeString(letter).toUTF8String(entry->second);
            else
                entry->second += ' ';
        }
    }
    return entry->second;
}

/// Appends the words of `chunk`, which is in lower case and has no white space.
void appendChunk(std::string& form, std::string_view chunk)
{
    const auto at = [&](std::size_t place) { return place < chunk.size() ? chunk[place] : ' '; };
    const bool isCode = hasDigit(chunk);
    bool startsWord = true;
    for (std::size_t place = 0; place < chunk.size(); ++place) {
        const char letter = chunk[place];
        if (letter == '.' && isDigit(at(place - 1)) && isDigit(at(place + 1))) {
            const std::size_t end = std::min(chunk.find_first_not_of('0', place + 1), chunk.size());
            if (isDigit(at(end)) || at(end) == '.')
                form += '.';
            else
                place = end - 1;
        } else if (isWordByte(letter)) {
            if (std::exchange(startsWord, false) && !form.empty())
                form += ' ';
            form += letter;
        } else if (letter != '\'' && !(isCode && (letter == '-' || letter == '/' || letter == '_' ||
                                                  letter == '.'))) {
            startsWord = true;
        }
    }
}

} // namespace

bool hasDigit(std::string_view word)
{
    return std::ranges::any_of(word, isDigit);
}

std::string normalForm(std::string_view cell)
{
    // Text without spaces, such as Chinese, is one word however long it is.
    std::size_t length = std::min(cell.size(), 4 * maxComparedBytes);
    while (length < cell.size() && length > 0 && (cell[length] & 0xC0) == 0x80)
        --length;
    std::string text = lowered(cell.substr(0, length));
    std::ranges::replace_if(
        text, [](char letter) { return letter >= 0 && letter < ' '; }, ' ');
    std::string form;
    forEachWord(text, [&](std::string_view word) {
        if (form.size() >= maxComparedBytes)
            return;
        if (std::ranges::all_of(word, isAscii))
            appendChunk(form, word);
        else
            forEachWord(lowered(inLatinLetters(word)),
                        [&](std::string_view chunk) { appendChunk(form, chunk); });
    });
    form.resize(std::min(form.size(), maxComparedBytes));
    return std::string(trimmed(form));
}

} // namespace lathe

#include "data/tables/detection/header_words.h"

#include "base/strings.h"

#include <utf8proc.h>

#include <algorithm>
#include <set>

namespace lathe {
namespace {

using WordSet = std::set<std::string, std::less<>>;

WordSet wordSet(std::string_view words)
{
    const std::vector<std::string> list = splitAt(words, ' ');
    return {list.begin(), list.end()};
}

bool isNameNoun(std::string_view word)
{
    static const WordSet nouns = wordSet(
        "abstract address age alias amount anchor answer article artist attribute author body "
        "brand candidate caption category city class client code col color colour column comment "
        "company content context country customer data date desc description doc document "
        "duplicate email entity feature field firstname fullname gender gold group headline "
        "hypothesis id idx index input intent item key keyword kind label lang language lastname "
        "left location manufacturer match message model name note number organisation "
        "organization output pair paragraph passage person phone phrase postcode prediction "
        "premise price product prompt query question record reference region response review "
        "right score sentence sentiment series sku source species src state status street string "
        "subject summary supplier surname tag target term text tgt time timestamp title token "
        "topic translation trg tweet type url user username utterance value variant vendor venue "
        "word year zip arabic chinese czech dutch english french german hindi italian japanese "
        "korean polish portuguese russian spanish turkish");
    return nouns.contains(word) ||
           (word.ends_with('s') && nouns.contains(word.substr(0, word.size() - 1)));
}

/// Whether a word qualifies the noun in a column name, as "first", "matched" or the "b" of "name_b"
/// do.
bool isNameModifier(std::string_view word)
{
    static const WordSet modifiers = wordSet(
        "business canonical clean cleaned correct de en es first fr full given is ja last legal "
        "ltable master matched matching new no of old original other raw rtable same second short "
        "translated true");
    return word.size() == 1 || modifiers.contains(word);
}

bool isAsciiDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// A cell's words in lower case. Words are also split at camelCase capitals and at digits.
std::vector<std::string> wordsOfCell(std::string_view cell)
{
    constexpr std::size_t longestLookedAt = 400;
    std::vector<std::string> words;
    char last = ' ';
    for (const char letter : cell.substr(0, longestLookedAt)) {
        const auto isSmall = [](char c) { return (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
        const auto isCapital = [](char c) { return c >= 'A' && c <= 'Z'; };
        const bool isLetter = isSmall(letter) || isCapital(letter);
        const bool goesOn =
            isLetter ? isCapital(last) || (isSmall(last) && isSmall(letter)) : isAsciiDigit(last);
        if ((isLetter || isAsciiDigit(letter)) && !goesOn)
            words.emplace_back();
        if (isLetter || isAsciiDigit(letter))
            words.back() += isCapital(letter) ? static_cast<char>(letter - 'A' + 'a') : letter;
        last = letter;
    }
    return words;
}

/// Whether a cell has only the words of column names. `anyNumber` also allows numbers, as in "item
/// 12", for the cells below a header.
bool isWordedLikeName(std::string_view cell, bool anyNumber)
{
    const std::vector<std::string> words = wordsOfCell(cell);
    return std::ranges::any_of(words, isNameNoun) && std::ranges::all_of(words, [&](const auto& w) {
               return isNameNoun(w) || isNameModifier(w) || (anyNumber && isAsciiDigit(w[0]));
           });
}

bool isSnakeCase(std::string_view cell)
{
    return cell.find('_') != cell.npos && cell.find_first_of(" @/.") == cell.npos;
}

/// Whether a cell is mostly digits, as a date or a phone number is, or is an email address or a
/// URL.
bool isNumberOrAddress(std::string_view cell)
{
    return std::ranges::count_if(cell, isAsciiDigit) * 2 >= std::ssize(cell) ||
           cell.find('@') != cell.npos || cell.find("://") != cell.npos;
}

bool hasDigits(std::string_view cell)
{
    return std::ranges::any_of(cell, isAsciiDigit);
}

bool isQuestion(std::string_view cell)
{
    return cell.ends_with('?') || cell.ends_with("？");
}

bool endsLikeSentence(std::string_view cell)
{
    return isQuestion(cell) || cell.ends_with('.') || cell.ends_with('!') || cell.ends_with("。") ||
           cell.ends_with("！") || cell.ends_with("।");
}

/// Whether a cell has two words or more that come again in its column: all of them, or half if it
/// has four or more.
bool reusesWords(std::string_view cell, ColumnCells column)
{
    const std::vector<std::string> words = wordsOfCell(cell);
    WordSet unmet(words.begin(), words.end());
    const bool several = unmet.size() > 1 && !std::ranges::all_of(words, isNameNoun);
    const std::size_t mayLack = unmet.size() < 4 ? 0 : unmet.size() / 2;
    for (std::size_t i = 0; several && i < column.size() && !unmet.empty(); ++i) {
        for (const std::string& word : wordsOfCell(column[i]))
            unmet.erase(word);
    }
    return several && unmet.size() <= mayLack;
}

} // namespace

Likeness compareWithColumn(std::string_view cell, ColumnCells column)
{
    const auto share = [&](const auto& test) {
        return static_cast<double>(std::ranges::count_if(column, test)) /
               static_cast<double>(std::max<std::size_t>(column.size(), 1));
    };
    if (isWordedLikeName(cell, false)) {
        const double alike = share([](auto other) { return isWordedLikeName(other, true); });
        return alike > 0.6 ? Likeness::Alike : alike < 0.3 ? Likeness::UsualName : Likeness::Open;
    }
    if (isSnakeCase(cell) && share(isSnakeCase) == 0 && !column.empty())
        return Likeness::UsualName;
    if (column.size() >= 3 && share(isNumberOrAddress) == 1 && !hasDigits(cell) &&
        !isNumberOrAddress(cell))
        return Likeness::OtherKind;
    if (isQuestion(cell) && share(isQuestion) == 0)
        return Likeness::Open; // surveys use questions as column names

    const auto isAsLong = [&](std::string_view other) { return other.size() * 3 >= cell.size(); };
    const bool isPhrase = std::ranges::count(cell, ' ') >= 5 || cell.size() > 40;
    const bool isNumbered =
        isNumberOrAddress(cell) || std::ranges::count_if(cell, isAsciiDigit) > 1;
    if ((endsLikeSentence(cell) && share(endsLikeSentence) >= 0.5) || cell.size() > 60 ||
        (isPhrase && share(isAsLong) >= 0.5) ||
        (isNumbered &&
         share([](auto other) { return hasDigits(other) || isNumberOrAddress(other); }) > 0.5) ||
        reusesWords(cell, column))
        return Likeness::Alike;
    const auto isFarLonger = [&](std::string_view other) {
        return other.size() >= std::max<std::size_t>(20, 3 * cell.size());
    };
    return share(isFarLonger) == 1 ? Likeness::Shorter : Likeness::Open;
}

bool hasNameWord(std::string_view cell)
{
    const std::vector<std::string> words = wordsOfCell(cell);
    return words.size() <= 7 && !endsLikeSentence(cell) && std::ranges::any_of(words, isNameNoun);
}

bool namesKey(std::string_view cell)
{
    static const WordSet keys = wordSet("id idx index key no nr number row");
    const std::vector<std::string> words = wordsOfCell(cell);
    return !words.empty() && keys.contains(words.back());
}

int scriptOf(std::string_view cell)
{
    utf8proc_int32_t code = 0;
    for (utf8proc_ssize_t length = 0;
         (length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(cell.data()),
                                    std::ssize(cell), &code)) > 0;
         cell.remove_prefix(static_cast<std::size_t>(length))) {
        const utf8proc_category_t category = utf8proc_category(code);
        if (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_LO)
            continue;
        // 1 is Latin, 2 Hangul, 3 kana and Han; other scripts go by their block of 128 code points.
        if (code < 0x370 || (code >= 0x1E00 && code < 0x1F00))
            return 1;
        return code >= 0xAC00 && code < 0xD7B0 ? 2 : code >= 0x3000 ? 3 : 4 + code / 0x80;
    }
    return 0;
}

} // namespace lathe

#include "data/datasets/column_names.h"

#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

// Each word list has a space before and after every word, for isListed().
constexpr std::string_view keyWords = " id uid uuid guid pk mrn ssn rownum recno ";
constexpr std::string_view numberingWords =
    " no nr num number key ref reference seq sequence idx index code # nummer numero ";
/// Things that ids number, as in "customer_no".
constexpr std::string_view entityWords =
    " account acct applicant application booking case claim client contract cust customer device "
    "donor emp employee entry invoice loan member obs observation order participant passenger "
    "patient person policy receipt record request respondent row sample serial session speaker "
    "student subject subscriber ticket transaction txn user visitor ";
constexpr std::string_view timeWords =
    " at created date datetime epoch modified stamp time timestamp ts unix unixtime updated ";
constexpr std::string_view quantityWords =
    " acid age altitude amount angle area balance charge concentration cost count current density "
    "depth diameter distance dosage dose duration elevation energy flow force frequency height "
    "humidity income intensity length level load mass percent power pressure price quantity radius "
    "rate ratio resistance salary score size speed temp temperature tenure thickness torque "
    "velocity voltage volume wavelength weight width year ";
constexpr std::string_view unitWords =
    " bar bpm c celsius cm days db deg degrees eur f fahrenheit ft g gb h hours hpa hz k kb kelvin "
    "kg khz km kmh kpa kw kwh l lb lbs m ma mb mg mhz min minutes ml mm months mpa mph ms mv nm "
    "ohm pa pct ppb ppm psi rpm s sec seconds um usd v w years ";

bool isListed(std::string_view list, std::string_view word)
{
    return list.find(" " + std::string(word) + " ") != std::string_view::npos;
}

/// Splits a column's name into lower-case words: at camel case, before "#", and at any other ASCII
/// character that is not a letter.
std::vector<std::string> wordsOfName(std::string_view name)
{
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    std::string spaced;
    char last = ' ';
    for (const char letter : name) {
        if ((isUpper(letter) && isLower(last)) || letter == '#')
            spaced += ' ';
        const bool kept =
            isLower(letter) || isUpper(letter) || letter == '#' || (letter & 0x80) != 0;
        spaced += kept ? letter : ' ';
        last = letter;
    }
    std::vector<std::string> words = splitAt(lowered(spaced), ' ');
    std::erase(words, "");
    return words;
}

bool isKeyEnding(std::string_view word)
{
    return isListed(keyWords, word) || isListed(numberingWords, word);
}

/// The hint for two words written as one, such as "customerid".
NameHint hintOfJoinedWords(std::string_view word)
{
    NameHint hint = NameHint::None;
    for (std::size_t ending = 2; ending < std::min<std::size_t>(word.size(), 10); ++ending) {
        if (!isKeyEnding(word.substr(word.size() - ending)))
            continue;
        if (isListed(entityWords, word.substr(0, word.size() - ending)))
            return NameHint::Key;
        hint = NameHint::MaybeKey;
    }
    return hint;
}

} // namespace

NameHint hintOfName(std::string_view name)
{
    const std::vector<std::string> words = wordsOfName(name);
    if (words.empty())
        return NameHint::None;
    const auto hasAnyOf = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const auto& word) { return isListed(list, word); });
    };
    const std::string& last = words.back();
    const bool alone = words.size() == 1;
    if (isListed(keyWords, last) || words[0] == "id" || words[0] == "unnamed" ||
        (alone && (last == "index" || last == "idx" || last == "#")))
        return NameHint::Key;
    if (alone && isListed(entityWords, last))
        return NameHint::Entity;
    if (isListed(numberingWords, last))
        return !alone && isListed(entityWords, words[words.size() - 2]) ? NameHint::Key
                                                                        : NameHint::MaybeKey;
    if (isListed(quantityWords, last))
        return NameHint::Measurement;
    if (hasAnyOf(timeWords))
        return NameHint::Time;
    if (hasAnyOf(quantityWords) || (isListed(unitWords, last) && (!alone || last.size() > 2)))
        return NameHint::Measurement;
    const NameHint joined = hintOfJoinedWords(last);
    return joined == NameHint::None && hasAnyOf(entityWords) ? NameHint::MaybeKey : joined;
}

bool namesThings(std::string_view name)
{
    return std::ranges::any_of(wordsOfName(name), [](const std::string& word) {
        return word.ends_with("name") || word == "address" || word == "street";
    });
}

} // namespace lathe

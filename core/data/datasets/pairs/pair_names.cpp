#include "data/datasets/pairs/pair_names.h"

#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

/// Whether `word` is in `list`, which has a space before and after each word.
bool isAmong(const std::string& word, std::string_view list)
{
    return list.find(" " + word + " ") != std::string_view::npos;
}

bool hasAnyOf(const std::vector<std::string>& words, std::string_view list)
{
    return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, list); });
}

bool startsAWord(std::string_view name, std::size_t at)
{
    const auto within = [&](std::size_t i, char first, char last) {
        return i < name.size() && name[i] >= first && name[i] <= last;
    };
    if (within(at, '0', '9') != within(at - 1, '0', '9'))
        return true;
    return within(at, 'A', 'Z') &&
           (within(at - 1, 'a', 'z') || (within(at + 1, 'a', 'z') && name.substr(at) != "Ds"));
}

} // namespace

std::vector<std::string> wordsOfColumn(std::string_view column)
{
    std::vector<std::string> words{""};
    for (std::size_t i = 0; i < column.size(); ++i) {
        const bool isGap = std::string_view(" \t_.-:#/()").find(column[i]) != std::string::npos;
        if (!words.back().empty() && (isGap || startsAWord(column, i)))
            words.emplace_back();
        if (!isGap)
            words.back() += lowered(column.substr(i, 1));
    }
    std::erase(words, "");
    constexpr std::string_view markers = " left right ltable rtable a b l r x y 1 2 ";
    if (words.size() > 1 && isAmong(words.back(), markers))
        words.pop_back();
    else if (words.size() > 1 && isAmong(words.front(), markers))
        words.erase(words.begin());
    return words;
}

KeyHint keyHintOf(std::string_view column)
{
    constexpr std::string_view identifiers =
        " isbn issn ean upc gtin sku mpn asin doi orcid pmid vin iban vat tax ssn sec national "
        "passport licence license serial barcode model part phone telephone tel mobile fax email "
        "mail zip postal postcode ";
    constexpr std::string_view ids = " id ids uuid guid uid pk rowid ";
    constexpr std::string_view numbered =
        " entity group record rec row line pair customer cust account acct client member user "
        "person master golden duplicate dup match component household ";
    constexpr std::string_view numbers = " no nr num number ref code index idx label key ";
    constexpr std::string_view endingInId = " acid android bid fluid grid hybrid liquid paid "
                                            "prepaid raid solid valid ";
    const std::vector<std::string> words = wordsOfColumn(column);
    if (words.empty())
        return KeyHint::None;
    const std::string& first = words.front();
    const std::string& last = words.back();
    if (hasAnyOf(words, " cluster clusters clusterid ") && !isAmong(last, " name title "))
        return KeyHint::Key;
    if (hasAnyOf(words, identifiers))
        return KeyHint::Evidence;
    if (isAmong(first, ids) || isAmong(last, ids) ||
        (words.size() == 1 && isAmong(first, " index idx ")))
        return KeyHint::Key;
    if (last == "key" || (last.ends_with("id") && !isAmong(last, endingInId)) ||
        (words.size() == 1 && isAmong(first, " no nr ")) ||
        (isAmong(first, numbered) && (words.size() == 1 || isAmong(last, numbers))))
        return KeyHint::IfCodes;
    return isAmong(last, " no nr num number code year date size price version ") ? KeyHint::Evidence
                                                                                 : KeyHint::None;
}

bool isMatchLabelName(std::string_view column)
{
    return column == "y" || hasAnyOf(wordsOfColumn(column),
                                     " label labels match matches matched ismatch duplicate dup "
                                     "same target class gold truth ");
}

} // namespace lathe

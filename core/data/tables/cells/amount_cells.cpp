#include "data/tables/cells/amount_cells.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <utf8proc.h>

#include <algorithm>
#include <map>

namespace lathe {
namespace {

constexpr std::size_t longestAmount = 64;

/// ISO 4217, without the codes that are common English words, such as ALL and TOP.
constexpr std::string_view currencyCodes =
    "AED AFN AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN "
    "BZD CAD CDF CHF CLP CNY COP CRC CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS "
    "GIP GMD GNF GTQ GYD HKD HNL HRK HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF "
    "KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL MGA MKD MMK MNT MRU MUR MVR MWK MXN MYR "
    "MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON RSD RUB RWF SAR SBD SCR "
    "SDG SEK SGD SHP SLE SRD SSP STN SYP SZL THB TJS TMT TND TRY TTD TWD TZS UAH UGX USD UYU UZS "
    "VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWL";

bool isAmountDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/// Whether a word is one Unicode currency symbol (Sc) after at most three capitals, as in "HK$".
bool isCurrencySign(std::string_view word)
{
    const std::size_t capitals = word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    if (capitals > 3)
        return false;
    word.remove_prefix(capitals);
    utf8proc_int32_t point = 0;
    return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(word.data()),
                            std::ssize(word), &point) == std::ssize(word) &&
           utf8proc_category(point) == UTF8PROC_CATEGORY_SC;
}

/// The name of the currency that `word` stands for, or "".
std::string_view currencyNamed(std::string_view word)
{
    // The exported script, sidecar/scripts/classifier.py, has the same names.
    static const std::map<std::string_view, std::string_view> names{
        {"$", "USD"},   {"US$", "USD"}, {"€", "EUR"},   {"£", "GBP"},  {"¥", "JPY"},  {"円", "JPY"},
        {"₹", "INR"},   {"Rs", "INR"},  {"R$", "BRL"},  {"₩", "KRW"},  {"원", "KRW"}, {"元", "CNY"},
        {"₽", "RUB"}, {"руб", "RUB"}, {"грн", "UAH"}, {"zł", "PLN"}, {"Kč", "CZK"}, {"Ft", "HUF"},
        {"Rp", "IDR"},  {"lei", "RON"}, {"Fr", "CHF"},  {"₺", "TRY"},  {"TL", "TRY"}, {"kr", "kr"}};
    word.remove_suffix(word.ends_with('.') ? 1 : 0);
    if (const auto found = names.find(word); found != names.end())
        return found->second;
    const std::size_t code = word.size() == 3 ? currencyCodes.find(word) : std::string_view::npos;
    return code % 4 == 0 || isCurrencySign(word) ? word : std::string_view();
}

/// The text without spaces, signs and brackets at either end.
std::string_view withoutSigns(std::string_view text)
{
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view sign :
             {" ", "\u00A0", "\u202F", "(", ")", "+", "-", "\u2212", "\u2013"}) {
            text.remove_prefix(text.starts_with(sign) ? sign.size() : 0);
            text.remove_suffix(text.ends_with(sign) ? sign.size() : 0);
        }
    }
    return text;
}

/// Removes the currency before or after the digits of `text`, and returns its name.
std::string takeCurrency(std::string& text)
{
    const std::string_view all = text;
    const std::string_view head(all.begin(), std::ranges::find_if(all, isAmountDigit));
    std::string_view tail = all.substr(all.find_last_of("0123456789") + 1);
    tail.remove_prefix(tail.starts_with(',') || tail.starts_with('.') ? 1 : 0);
    for (std::string_view word : {withoutSigns(head), withoutSigns(tail)}) {
        if (word.ends_with('.') && isCurrencySign(withoutSigns(word.substr(0, word.size() - 1))))
            word = withoutSigns(word.substr(0, word.size() - 1)); // the point of "$.50"
        std::string name(word.empty() ? word : currencyNamed(word));
        if (name.empty())
            continue;
        const auto start = static_cast<std::size_t>(word.data() - all.data());
        if (word.back() >= 'A' && all.substr(start + word.size()).starts_with('-'))
            continue; // a code such as CAD-001
        text.erase(start, word.size());
        return name;
    }
    return {};
}

/// Turns "1,23,456" into "123456": India groups the digits above the thousands in twos.
void removeIndianGrouping(std::string& text)
{
    const std::size_t first = text.find(',');
    std::size_t last = first;
    while (last != std::string::npos &&
           text.find_first_not_of("0123456789", last + 1) == last + 3 && text[last + 3] == ',')
        last += 3;
    if (last == first || first == 0 || !isAmountDigit(text[first - 1]) ||
        std::min(text.size(), text.find_first_not_of("0123456789", last + 1)) != last + 4)
        return;
    std::erase(text, ',');
}

} // namespace

std::optional<Amount> parseAmount(std::string_view cell, DecimalMark mark)
{
    const std::string_view whole = trimmed(cell);
    if (mark != DecimalMark::Comma || whole.find('.') == std::string_view::npos) {
        if (const auto plain = parseNumber(whole))
            return Amount{*plain};
    }
    if (whole.size() > longestAmount || whole.find_first_of("0123456789-\u2013") == whole.npos)
        return std::nullopt;
    std::string text(whole);
    std::string currency = takeCurrency(text);
    if (!currency.empty()) {
        if (withoutSigns(text).empty())
            return Amount{0, std::move(currency)};
        for (const char* noCents : {",-", ".-", ",\u2013", ".\u2013"})
            text = replaced(text, noCents, "");
    }
    if (mark != DecimalMark::Comma)
        removeIndianGrouping(text);
    const auto value = parseCellNumber(text, mark);
    return value ? std::optional(Amount{*value, std::move(currency)}) : std::nullopt;
}

} // namespace lathe

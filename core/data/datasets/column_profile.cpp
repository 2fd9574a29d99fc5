#include "data/datasets/column_profile.h"

#include "base/strings.h"
#include "data/datasets/labels.h"
#include "data/tables/cells/amount_cells.h"
#include "data/tables/cells/cells.h"
#include "data/tables/cells/time_cells.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostCounted = 2000;
constexpr std::size_t fewValues = 20;

/// Estimates a text's word count. In scripts without spaces, such as Chinese and Thai, four
/// characters count as a word.
std::int64_t estimateWords(std::string_view text)
{
    std::int64_t spaced = 0;
    std::int64_t wideCharacters = 0;
    char last = ' ';
    for (const char letter : text) {
        spaced += letter != ' ' && last == ' ' ? 1 : 0;
        wideCharacters += static_cast<unsigned char>(letter) >= 0xE0 ? 1 : 0;
        last = letter;
    }
    return std::max(spaced, wideCharacters / 4);
}

} // namespace

ColumnProfile::ColumnProfile(std::string_view name, DecimalMark mark, bool categorical,
                             DataRules rules)
    : m_mark(mark), m_categorical(categorical), m_rules(rules), m_nameHint(hintOfName(name))
{
}

void ColumnProfile::Trend::add(double value)
{
    rises += value > last ? 1 : 0;
    falls += value < last ? 1 : 0;
    even = even && (std::isnan(step) || value - last == step);
    step = value - last;
    last = value;
}

void ColumnProfile::add(std::string_view cell)
{
    // The decimal mark is settled when the column is read; either makes the cell a number.
    const bool comma = m_mark == DecimalMark::Comma;
    auto amount = parseAmount(cell, comma ? DecimalMark::Comma : DecimalMark::Point);
    if (!amount && cell.find_first_of(".,") != std::string_view::npos)
        amount = parseAmount(cell, comma ? DecimalMark::Point : DecimalMark::Comma);
    if (amount && std::isfinite(amount->value)) {
        addNumber(cell, amount->value);
    } else if (amount || isMissing(cell)) {
        ++m_missing;
    } else if (isSeries(cell)) {
        ++m_series;
    } else if (const auto time = parseWrittenTime(cell)) {
        ++m_times;
        m_dates += time->hasDate ? 1 : 0;
        m_trends[0].add(time->dayFirst.value_or(NAN));
        m_trends[1].add(time->monthFirst.value_or(NAN));
        if (m_categorical || m_distinctValues <= fewValues)
            count(cell, false);
    } else {
        addText(cell);
    }
}

void ColumnProfile::addNumber(std::string_view cell, double value)
{
    ++m_numbers;
    m_integers += std::trunc(value) == value ? 1 : 0;
    m_least = std::min(m_least, value);
    m_most = std::max(m_most, value);
    m_sum += value;
    m_trends[0].add(value);
    if (m_categorical || isNamedLikeKey() || m_distinctValues <= fewValues)
        count(cell, false);
}

void ColumnProfile::addText(std::string_view cell)
{
    ++m_texts;
    m_words += estimateWords(cell);
    m_flags += parseFlag(cell) ? 1 : 0;
    countUnit(trimmed(cell));
    count(cell, true);
}

void ColumnProfile::countUnit(std::string_view cell)
{
    const std::size_t end = cell.find_first_not_of("0123456789.,+-");
    if (end == std::string_view::npos || !isNumber(cell.substr(0, end)))
        return;
    if (m_withUnit == 0)
        m_unit = cell.substr(end);
    m_withUnit += cell.substr(end) == m_unit ? 1 : 0;
}

void ColumnProfile::count(std::string_view cell, bool isText)
{
    std::string label = plainLabel(cell, m_mark);
    std::string key = isText && m_rules == DataRules::Current ? categoryKey(label) : label;
    m_countedWithRoom += m_counts.size() < mostCounted ? 1 : 0;
    if (const auto found = m_counts.find(key); found != m_counts.end()) {
        ++found->second.rows;
    } else if (m_counts.size() < mostCounted) {
        m_counts.emplace(std::move(key), Tally{1, std::move(label)});
        m_distinctValues += isText ? 0 : 1;
    }
}

bool ColumnProfile::isMixed() const
{
    const std::int64_t values = m_numbers + m_times;
    return !m_categorical && values > 0 && m_texts > m_flags &&
           (m_texts > values ||
            (m_counts.size() <= fewValues && m_texts >= 5 && m_texts * 20 >= values));
}

bool ColumnProfile::mayBeMeasurements() const
{
    return isMixed() && m_distinctValues > fewValues &&
           m_counts.size() - m_distinctValues <= fewValues / 4;
}

ColumnProfile::Kind ColumnProfile::kind() const
{
    if (m_categorical)
        return Kind::Category;
    if (m_series > m_numbers + m_times + m_texts)
        return Kind::Series;
    // Many different amounts such as "12 kg" are not categories. Parsing the first reports the
    // unit.
    if (m_withUnit * 10 > m_texts * 9 && m_withUnit > m_numbers + m_times &&
        m_counts.size() > fewValues)
        return Kind::Number;
    if (isMixed() || (m_numbers + m_times == 0 && m_texts > m_flags))
        return Kind::Category;
    return m_times <= m_numbers ? Kind::Number : m_dates > 0 ? Kind::Date : Kind::Clock;
}

bool ColumnProfile::isConstant() const
{
    if (m_series > 0)
        return false;
    if (m_texts + m_times == 0)
        return m_least >= m_most && (!m_categorical || m_numbers == 0 || m_missing == 0);
    return m_counts.size() == 1 && (m_missing == 0 || kind() != Kind::Category);
}

bool ColumnProfile::isFreeText() const
{
    // Categories repeat often, so half as many distinct values as rows means free text.
    return kind() == Kind::Category && m_texts >= minRowsToDetectIds && m_words >= 3 * m_texts &&
           std::ssize(m_counts) * (m_counts.size() > 100 && m_words >= 5 * m_texts ? 5 : 2) >
               m_countedWithRoom;
}

bool ColumnProfile::cannotBeClasses() const
{
    if (kind() == Kind::Series || filledCells() == 0)
        return true;
    if (m_counts.size() <= fewValues)
        return false;
    if (kind() != Kind::Category)
        return !hasOnlyIntegers() || (m_most - m_least) * 2 > static_cast<double>(m_numbers);
    return m_counts.size() > maxClasses || std::ssize(m_counts) * 2 > filledCells();
}

bool ColumnProfile::looksLikeClasses() const
{
    const bool names = kind() == Kind::Category;
    return !cannotBeClasses() && m_counts.size() > 1 && std::ssize(m_counts) * 2 <= filledCells() &&
           m_missing * 10 <= filledCells() &&
           (names || (m_counts.size() <= fewValues && m_integers + m_flags == filledCells()));
}

bool ColumnProfile::isDistinct() const
{
    return std::ssize(m_counts) * 10 >= m_countedWithRoom * 9;
}

double ColumnProfile::rowsPerValue() const
{
    double rows = 0;
    for (const auto& [key, tally] : m_counts)
        rows += static_cast<double>(tally.rows);
    return m_counts.empty() ? 0 : rows / static_cast<double>(m_counts.size());
}

bool ColumnProfile::isConsecutive() const
{
    const auto rows = static_cast<double>(m_numbers);
    return hasOnlyIntegers() && m_most - m_least + 1 == rows &&
           m_sum == (m_least + m_most) * rows / 2;
}

bool ColumnProfile::followsFileOrder() const
{
    return std::ranges::any_of(m_trends, [](const Trend& trend) {
        const auto [fewer, more] = std::minmax(trend.rises, trend.falls);
        return more + 1 >= minRowsToDetectIds && fewer * 10 <= more;
    });
}

bool ColumnProfile::isIdLike() const
{
    if (filledCells() < minRowsToDetectIds)
        return false;
    if (kind() == Kind::Category)
        return isDistinct();
    return hasOnlyIntegers() && (isConsecutive() || (isNamedLikeKey() && isDistinct()));
}

Message ColumnProfile::uselessColumnWarning(const std::string& name,
                                            const std::string& fileName) const
{
    return isConstant() ? msg("The column %1 of %2 is constant, so it tells the model nothing.",
                              inQuotes(name), fileName)
                        : msg("The column %1 of %2 looks like an id, which the model could only "
                              "learn by heart.",
                              inQuotes(name), fileName);
}

std::vector<const ColumnProfile::Tally*> ColumnProfile::commonest(std::size_t most) const
{
    std::vector<const Tally*> ranked;
    ranked.reserve(m_counts.size());
    for (const auto& [key, tally] : m_counts)
        ranked.push_back(&tally);
    std::ranges::sort(ranked, [](const Tally* one, const Tally* other) {
        return std::tie(other->rows, one->name) < std::tie(one->rows, other->name);
    });
    ranked.resize(std::min(most, ranked.size()));
    return ranked;
}

std::vector<std::string> ColumnProfile::categories(std::size_t most) const
{
    const std::vector<const Tally*> kept = commonest(most);
    std::vector<std::string> names(kept.size());
    std::ranges::transform(kept, names.begin(), &Tally::name);
    std::ranges::sort(names);
    return names;
}

double ColumnProfile::fractionOutside(std::size_t most) const
{
    std::int64_t outside = filledCells();
    for (const Tally* tally : commonest(most))
        outside -= tally->rows;
    return outside == 0 ? 0 : static_cast<double>(outside) / static_cast<double>(filledCells());
}

} // namespace lathe

#include "datasets/column_profile.h"

#include "base/strings.h"
#include "datasets/labels.h"
#include "tables/cells.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostCounted = 2000;
constexpr std::size_t fewValues = 20;
constexpr std::int64_t rowsToTellIds = 20;

bool isIdName(std::string_view name)
{
    const std::string key = columnKey(name);
    return key == "id" || key == "index" || key.ends_with("_id") || key.starts_with("id_") ||
           key.starts_with("unnamed") || name.ends_with("Id") || name.ends_with("ID");
}

} // namespace

ColumnProfile::ColumnProfile(std::string_view name, DecimalMark mark, bool categorical)
    : m_mark(mark), m_categorical(categorical), m_namedLikeId(isIdName(name))
{
}

void ColumnProfile::add(std::string_view cell)
{
    // A number with the wrong mark still counts as one, so that reading it names its line.
    auto number = parseCellNumber(cell, m_mark);
    if (!number && isNumber(cell))
        number = 0.5;
    if (number && std::isfinite(*number)) {
        ++m_numbers;
        m_integers += std::trunc(*number) == *number ? 1 : 0;
        m_least = std::min(m_least, *number);
        m_most = std::max(m_most, *number);
        m_sum += *number;
        if (m_categorical || m_namedLikeId || m_counts.size() <= fewValues)
            count(cell);
    } else if (number || isMissing(cell)) {
        ++m_missing;
    } else if (isSeries(cell)) {
        ++m_series;
    } else {
        ++m_texts;
        m_flags += parseFlag(cell) ? 1 : 0;
        countUnit(trimmed(cell));
        count(cell);
    }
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

void ColumnProfile::count(std::string_view cell)
{
    const std::string label = plainLabel(cell, m_mark);
    if (m_counts.size() < mostCounted) {
        ++m_counts[label];
        ++m_countedWithRoom;
    } else if (const auto found = m_counts.find(label); found != m_counts.end()) {
        ++found->second;
    }
}

bool ColumnProfile::isMixed() const
{
    return !m_categorical && m_numbers > 0 && m_texts > m_flags &&
           (m_texts > m_numbers ||
            (m_counts.size() <= fewValues && m_texts >= 5 && m_texts * 20 >= m_numbers));
}

ColumnProfile::Kind ColumnProfile::kind() const
{
    if (m_categorical)
        return Kind::Category;
    if (m_series > m_numbers + m_texts)
        return Kind::Series;
    // Many different amounts are no categories, and reading the first will say what is wrong.
    if (m_withUnit * 10 > m_texts * 9 && m_withUnit > m_numbers && m_counts.size() > fewValues)
        return Kind::Number;
    return isMixed() || (m_numbers == 0 && m_texts > m_flags) ? Kind::Category : Kind::Number;
}

bool ColumnProfile::isConstant() const
{
    if (m_series > 0)
        return false;
    if (m_texts == 0)
        return m_least >= m_most && (!m_categorical || m_numbers == 0 || m_missing == 0);
    return m_counts.size() == 1 && (m_missing == 0 || kind() == Kind::Number);
}

bool ColumnProfile::isIdLike() const
{
    if (m_numbers + m_texts < rowsToTellIds)
        return false;
    const bool distinct = std::ssize(m_counts) * 10 >= m_countedWithRoom * 9;
    if (kind() != Kind::Number)
        return kind() == Kind::Category && distinct;
    const auto rows = static_cast<double>(m_numbers);
    const bool countsRows = m_most - m_least + 1 == rows && m_sum == (m_least + m_most) * rows / 2;
    return m_integers == m_numbers && m_texts == 0 && (countsRows || (m_namedLikeId && distinct));
}

std::string ColumnProfile::uselessness(const std::string& name, const std::string& fileName) const
{
    return "The column " + inQuotes(name) + " of " + fileName +
           (isConstant() ? " is constant, so it tells the model nothing."
                         : " looks like an id, which the model could only learn by heart.");
}

std::vector<std::string> ColumnProfile::categories(std::size_t most) const
{
    std::vector<std::pair<std::int64_t, std::string>> ranked;
    ranked.reserve(m_counts.size());
    for (const auto& [name, rows] : m_counts)
        ranked.emplace_back(-rows, name);
    std::ranges::sort(ranked);
    std::vector<std::string> names(std::min(most, ranked.size()));
    for (std::size_t i = 0; i < names.size(); ++i)
        names[i] = ranked[i].second;
    std::ranges::sort(names);
    return names;
}

} // namespace lathe

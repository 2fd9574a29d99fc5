#include "data/tables/detection/repeated_headers.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <set>

namespace lathe {

RepeatedHeaders::RepeatedHeaders(std::span<const Record> sample, const TableLayout& layout)
{
    constexpr std::size_t mostTitles = 20;
    for (const Record& row : sample) {
        if (row.line < layout.firstLine && m_titles.size() < mostTitles)
            m_titles.push_back(row.cells);
        if (row.line != layout.firstLine || !layout.header)
            continue;
        m_names = row.cells;
        m_needsMark = std::ranges::all_of(m_names, isNumber) ||
                      (m_names.size() == 1 && !isValue(sample.back().cells[0]));
    }
    if (m_names.size() >= layout.columns.size()) {
        for (std::size_t i = 0; i < layout.columns.size(); ++i)
            m_columns.emplace(m_names[i], i);
    }
}

bool RepeatedHeaders::isRepeat(const Record& row)
{
    return ((row.marked || !m_needsMark) && repeatsHeader(row)) ||
           std::ranges::find(m_titles, row.cells) != m_titles.end();
}

bool RepeatedHeaders::repeatsHeader(const Record& row)
{
    if (row.cells.size() != m_names.size())
        return false;
    if (row.cells == m_names) {
        m_places.clear();
        return true;
    }
    std::vector<std::size_t> places;
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        const auto found = m_columns.find(row.cells[i]);
        if (found == m_columns.end())
            return false;
        places.push_back(found->second);
    }
    const std::set distinct(places.begin(), places.end());
    if (places.empty() || distinct.size() < places.size() || *distinct.rbegin() >= places.size())
        return false;
    m_places = std::move(places);
    return true;
}

void RepeatedHeaders::align(Record& row) const
{
    if (m_places.empty())
        return;
    std::vector<std::string> cells = row.cells;
    for (std::size_t i = 0; i < m_places.size(); ++i)
        row.cells[m_places[i]] = std::move(cells[i]);
}

} // namespace lathe

#include "data/tables/detection/stray_quotes.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

bool breaksLine(const std::string& cell)
{
    return cell.find_first_of("\r\n") != std::string::npos;
}

} // namespace

StrayQuotes::StrayQuotes(std::span<const Record> sample, const TableLayout& layout)
    : m_separator(layout.dialect.separator), m_holdsValues(layout.columns.size(), true)
{
    constexpr int rowsForTypes = 20;
    int plainRows = 0;
    int rowsWithBreaks = 0;
    for (const Record& row : sample) {
        if (!row.fault.empty() || row.cells.size() < m_holdsValues.size())
            continue;
        const auto broken = std::ranges::find_if(row.cells, breaksLine);
        if (broken != row.cells.end()) {
            // Swallowed rows would have left their separators in the cell.
            rowsWithBreaks += broken->find(m_separator) == std::string::npos ? 1 : 0;
            continue;
        }
        m_wrapsCells = m_wrapsCells || row.quoted;
        if ((layout.header && row.line <= layout.firstLine) || plainRows == rowsForTypes)
            continue;
        ++plainRows;
        for (std::size_t i = 0; i < m_holdsValues.size(); ++i)
            m_holdsValues[i] = m_holdsValues[i] && isValue(row.cells[i]);
    }
    if (plainRows == 0)
        m_holdsValues.assign(m_holdsValues.size(), false);
    m_wrapsCells = m_wrapsCells || rowsWithBreaks > (m_holdsValues.size() > 1 ? 0 : 2);
}

bool StrayQuotes::fitsAsRow(std::string_view line) const
{
    const bool spaced = m_separator == ' ';
    std::vector<std::string> cells =
        splitAt(spaced ? replaced(line, "\t", " ") : std::string(line), m_separator);
    if (spaced)
        std::erase(cells, "");
    while (cells.size() > m_holdsValues.size() && trimmed(cells.back()).empty())
        cells.pop_back();
    for (std::size_t i = 0; i < std::min(cells.size(), m_holdsValues.size()); ++i) {
        std::erase(cells[i], '"');
        if (m_holdsValues[i] && !trimmed(cells[i]).empty() && !isValue(cells[i]))
            return false;
    }
    return cells.size() == m_holdsValues.size();
}

bool StrayQuotes::mayBeRows(std::string_view text) const
{
    std::int64_t lines = 0;
    std::int64_t rows = 0;
    while (!text.empty()) {
        const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
        text.remove_prefix(std::min(line.size() + 1, text.size()));
        if (trimmed(line).empty())
            continue;
        ++lines;
        rows += fitsAsRow(line) ? 1 : 0;
    }
    if (m_holdsValues.size() == 1) // with one column, nearly every line fits
        return !m_wrapsCells && lines > 2 && rows == lines;
    // An address on two lines, with a comma in each, is usual in a file that wraps its cells.
    const bool isTelling = !m_wrapsCells || m_separator == '\t' ||
                           std::ranges::count(m_holdsValues, true) > 0 || lines > 5;
    return lines > 1 && rows * 4 > lines * 3 && isTelling;
}

} // namespace lathe

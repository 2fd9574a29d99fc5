#include "data/tables/workbooks/workbook.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace lathe {

SheetRow::SheetRow(Record& row) : m_row(row)
{
    row.cells.clear();
    row.fault = {};
}

void SheetRow::set(std::uint64_t column, const std::string& text, std::uint64_t count)
{
    if (text.empty() || !m_row.fault.empty())
        return;
    if (column >= maxColumns || count > maxColumns - column) {
        m_row.fault = msg("the row has more than %1 cells", maxColumns);
    } else if ((m_bytes += count * text.size()) > maxRecordBytes) {
        m_row.fault = msg("the row is longer than %1", formatBytes(maxRecordBytes));
    } else {
        m_row.cells.resize(std::max<std::size_t>(m_row.cells.size(), column + count));
        std::fill_n(m_row.cells.begin() + static_cast<std::ptrdiff_t>(column), count, text);
    }
}

void SheetRow::refuseFormula(std::uint64_t column)
{
    m_row.fault = msg("the formula in column %1 has no stored value. Open the workbook in a "
                      "spreadsheet, and save it",
                      columnLetters(column));
}

std::string columnLetters(std::uint64_t column)
{
    std::string letters;
    for (++column; column > 0; column = (column - 1) / 26)
        letters.insert(letters.begin(), static_cast<char>('A' + (column - 1) % 26));
    return letters;
}

std::string sheetNumber(std::string_view stored)
{
    const auto number = parseNumber(stored);
    if (!number || stored.find_first_of(".eE") == stored.npos)
        return std::string(stored);
    const double size = std::abs(*number);
    if (size >= 1e21 || size != std::floor(size))
        return formatNumber(*number);
    // Beyond a double's digits a spreadsheet shows zeros, and not those of the binary value.
    std::array<char, 32> text{};
    const std::string_view shortest(
        text.data(),
        std::to_chars(text.begin(), text.end(), size, std::chars_format::scientific).ptr);
    std::string whole = replaced(shortest.substr(0, shortest.find('e')), ".", "");
    whole.resize(formatFixed(size, 0).size(), '0');
    return *number < 0 ? "-" + whole : whole;
}

std::string sheetDate(std::string_view stored)
{
    const std::size_t time = stored.find('T');
    const bool midnight =
        time != stored.npos && stored.find_first_not_of("0:.Z", time + 1) == stored.npos;
    return midnight ? std::string(stored.substr(0, time)) : replaced(stored, "T", " ");
}

std::string sheetClock(std::int64_t milliseconds)
{
    const auto padded = [](std::int64_t number, std::size_t width) {
        std::string text = std::to_string(number);
        return text.insert(0, width - std::min(width, text.size()), '0');
    };
    const std::int64_t seconds = std::abs(milliseconds) / 1000;
    std::string text = padded(seconds / 3600, 2) + ":" + padded(seconds / 60 % 60, 2) + ":" +
                       padded(seconds % 60, 2);
    if (milliseconds % 1000 != 0)
        text += "." + padded(std::abs(milliseconds) % 1000, 3);
    return milliseconds < 0 ? "-" + text : text;
}

} // namespace lathe

#include "data/tables/detection/layout_detection.h"

#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

/// Counts the evidence for each decimal mark among the numbers of one column.
struct MarkEvidence {
    std::int64_t points = 0; ///< numbers that parse only with a decimal point
    std::int64_t commas = 0;
    std::int64_t eitherWithPoint = 0; ///< numbers such as 1.234, which parse with either mark
    std::int64_t eitherWithComma = 0;
    std::array<std::string, 2> examples; ///< of eitherWithPoint and of eitherWithComma

    void add(const std::string& cell)
    {
        if (cell.find_first_of(".,") == std::string::npos)
            return;
        const bool point = parseCellNumber(cell, DecimalMark::Point).has_value();
        const bool comma = parseCellNumber(cell, DecimalMark::Comma).has_value();
        const bool hasComma = cell.find(',') != std::string::npos;
        if (point && comma)
            examples[hasComma ? 1 : 0] = trimmed(cell);
        if (point || comma)
            ++(!comma ? points : !point ? commas : hasComma ? eitherWithComma : eitherWithPoint);
    }
};

} // namespace

void detectDecimalMark(std::span<const Record> rows, TableLayout& layout)
{
    std::vector<MarkEvidence> columns(layout.columns.size());
    for (const Record& row : rows) {
        for (std::size_t i = 0; i < std::min(columns.size(), row.cells.size()); ++i)
            columns[i].add(row.cells[i]);
    }
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    const bool semicolons = layout.dialect.separator == ';';
    std::int64_t commaMargin = 0;
    std::int64_t sure = 0;
    std::int64_t open = 0;
    for (const MarkEvidence& column : columns) {
        commaMargin += column.commas - column.points +
                       (semicolons ? column.eitherWithComma : -column.eitherWithPoint);
        sure += column.commas + column.points;
        open += column.eitherWithComma + column.eitherWithPoint;
    }
    const bool comma = commaMargin > 0;
    layout.decimal = comma             ? DecimalMark::Comma
                     : sure + open > 0 ? DecimalMark::Point
                                       : DecimalMark::Unseen;
    for (std::size_t i = 0; i < columns.size(); ++i) {
        const MarkEvidence& column = columns[i];
        const std::string& grouped = column.examples[comma ? 0 : 1];
        const std::string& fraction = column.examples[comma ? 1 : 0];
        const bool groupedIsOpen = !grouped.empty() && (comma ? column.commas : column.points) == 0;
        if (groupedIsOpen ||
            (sure == 0 && semicolons && layout.doubtfulNumber.empty() && !fraction.empty())) {
            layout.doubtfulNumber = groupedIsOpen ? grouped : fraction;
            layout.doubtfulColumn = i;
        }
    }
}

} // namespace lathe

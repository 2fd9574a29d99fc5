#include "tables/layout_detection.h"

#include "base/error.h"
#include "base/strings.h"
#include "tables/header_detection.h"
#include "tables/separators.h"

#include <algorithm>
#include <span>

namespace lathe {
namespace {

using Records = std::span<const Record>;

/// NumPy and gnuplot write their header as a comment.
Record withoutCommentMark(Record row, const Sample& sample)
{
    if (sample.dialect.separator == ' ' && row.cells[0] == "#" && row.cells.size() > sample.width)
        row.cells.erase(row.cells.begin());
    else if (row.cells[0].starts_with("# ") && !row.cells[0].starts_with("# of "))
        row.cells[0].erase(0, 2);
    return row;
}

/// How many records stand above the table as titles, comments or a "sep=" line.
std::size_t countTitles(const Sample& sample, const TableHints& hints)
{
    const Records records(sample.records);
    std::size_t sure = declaresSeparator(records[0]) ? 1 : 0;
    if (hints.skipLines)
        return sure;
    const auto isComment = [&](std::size_t i) { return records[i].cells[0].starts_with('#'); };
    while (sure + 1 < records.size() && isComment(sure) &&
           withoutCommentMark(records[sure], sample).cells.size() != sample.width)
        ++sure;
    if (hints.header == "no" || sample.width < 2)
        return sure;
    const auto verdict = [&](std::size_t i) {
        return judgeFirstRow(records[i], records.subspan(i + 1), hints);
    };
    const auto isHeader = [&](std::size_t i) {
        const HeaderVerdict found = verdict(i);
        return found.header && (found.certain || hints.header == "yes");
    };
    const auto isTitle = [&](std::size_t i) {
        if (records[i].filledCells() == 1 || records[i].filledCells() * 2 < sample.width)
            return true;
        if (records[i + 1].cells.size() != sample.width || verdict(i).byName)
            return false;
        return records[i].cells.size() == sample.width ? verdict(i + 1).byName : isHeader(i + 1);
    };
    std::size_t at = sure;
    while (at + 1 < records.size() && isTitle(at))
        ++at;
    // Without a header below them, short rows are faults to report and not titles to skip.
    return at > sure && isHeader(at) ? at : sure;
}

/// What the numbers of one column show.
struct MarkEvidence {
    std::int64_t points = 0; ///< that can be read with a decimal point only
    std::int64_t commas = 0;
    std::int64_t eitherWithPoint = 0; ///< such as 1.234
    std::int64_t eitherWithComma = 0;
    std::array<std::string, 2> examples; ///< of those two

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

void detectDecimalMark(Records rows, TableLayout& layout)
{
    std::vector<MarkEvidence> columns(layout.columns.size());
    for (const Record& row : rows) {
        for (std::size_t i = 0; i < std::min(columns.size(), row.cells.size()); ++i)
            columns[i].add(row.cells[i]);
    }
    // Semicolons are what spreadsheets write where the comma is the decimal mark.
    const bool semicolons = layout.dialect.separator == ';';
    std::int64_t leadOfCommas = 0;
    std::int64_t sure = 0;
    std::int64_t open = 0;
    for (const MarkEvidence& column : columns) {
        leadOfCommas += column.commas - column.points +
                        (semicolons ? column.eitherWithComma : -column.eitherWithPoint);
        sure += column.commas + column.points;
        open += column.eitherWithComma + column.eitherWithPoint;
    }
    const bool comma = leadOfCommas > 0;
    layout.decimal = comma             ? DecimalMark::Comma
                     : sure + open > 0 ? DecimalMark::Point
                                       : DecimalMark::Unseen;
    for (const MarkEvidence& column : columns) {
        const std::string& grouped = column.examples[comma ? 0 : 1];
        if (!grouped.empty() && (comma ? column.commas : column.points) == 0)
            layout.doubtfulNumber = grouped;
        else if (sure == 0 && semicolons && layout.doubtfulNumber.empty())
            layout.doubtfulNumber = column.examples[comma ? 1 : 0];
    }
}

void nameColumns(Record first, Records below, const Sample& sample, TableLayout& layout)
{
    const auto endsBlank = [](const Record& row) { return trimmed(row.cells.back()).empty(); };
    const char separator = sample.dialect.separator;
    layout.hasRowNames = layout.header && (separator == ' ' || separator == '\t') &&
                         below.size() > 1 && std::ranges::all_of(below, [&](const Record& row) {
                             return row.cells.size() == first.cells.size() + 1 && !endsBlank(row);
                         });
    if (layout.hasRowNames)
        first.cells.emplace(first.cells.begin());

    // A separator at the end of every line makes no column.
    std::size_t width = layout.header ? first.cells.size() : sample.width;
    const auto lastIsBlank = [&](const Record& row) {
        return row.cells.size() < width || trimmed(row.cells[width - 1]).empty();
    };
    while (width > 1 && lastIsBlank(first) && std::ranges::all_of(below, lastIsBlank))
        --width;
    for (std::size_t i = 0; i < width; ++i)
        layout.columns.emplace_back(layout.header ? std::string(trimmed(first.cells[i]))
                                                  : std::to_string(i));
}

} // namespace

TableLayout detectLayout(RecordReader& reader, const TableHints& hints)
{
    const Sample sample = sampleTable(reader, hints);
    const std::size_t titles = sample.records.empty() ? 0 : countTitles(sample, hints);
    if (titles == sample.records.size())
        throw InputError(reader.path().string() + " is empty" +
                         (hints.skipLines > 0 ? " behind data.skip_lines." : "."));
    const Record first = withoutCommentMark(sample.records[titles], sample);
    const Records below = Records(sample.records).subspan(titles + 1);
    const HeaderVerdict verdict = hints.header != "auto"
                                      ? HeaderVerdict{hints.header == "yes", true}
                                      : judgeFirstRow(first, below, hints);

    TableLayout layout{.dialect = sample.dialect,
                       .encoding = reader.encoding(),
                       .lineEnds = reader.lineEnds(),
                       .header = verdict.header,
                       .firstLine = first.line,
                       .headerIsGuess = !verdict.certain,
                       .separatorIsGuess = sample.isGuess};
    nameColumns(first, below, sample, layout);
    detectDecimalMark(layout.header ? below : Records(sample.records).subspan(titles), layout);
    return layout;
}

} // namespace lathe

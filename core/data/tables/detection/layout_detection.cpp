#include "data/tables/detection/layout_detection.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/detection/header_detection.h"
#include "data/tables/detection/header_words.h"
#include "data/tables/row_source.h"
#include "data/tables/table_parts.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

using Records = std::span<const Record>;

/// Removes a row's leading "#", since NumPy and gnuplot write their header as a comment.
Record withoutCommentMark(Record row, const Sample& sample)
{
    if (sample.dialect.separator == ' ' && row.cells[0] == "#" && row.cells.size() > sample.width)
        row.cells.erase(row.cells.begin());
    else if (row.cells[0].starts_with("# ") && !row.cells[0].starts_with("# of "))
        row.cells[0].erase(0, 2);
    return row;
}

/// How many records stand above the table as titles, comments or a "sep=" line.
struct TitleCount {
    std::size_t sure = 0;
    std::size_t likely = 0; ///< also counts records that could be rows of data
};

/// The number of titles in a table without a header: short records at its top, from `start` on.
std::size_t countLoneTitles(const Sample& sample, std::size_t start)
{
    const Records records(sample.records);
    const auto standsAlone = [&](const Record& row) {
        return row.cells.size() < sample.width ||
               (sample.width > 2 && row.filledCells() == 1 && !trimmed(row.cells[0]).empty());
    };
    const auto table = std::ranges::find_if_not(records.subspan(start), standsAlone);
    const auto end = static_cast<std::size_t>(table - records.begin());
    const bool isShortHeader = end == start + 1 && records[start].cells.size() > 1 &&
                               records[start].cells.size() + 1 == sample.width;
    const bool isRare =
        end * 2 <= records.size() && std::none_of(table, records.end(), standsAlone);
    return isRare && !isShortHeader ? end : start;
}

TitleCount countTitles(const Sample& sample, const TableHints& hints)
{
    const Records records(sample.records);
    std::size_t sure = declaresSeparator(records[0]) ? 1 : 0;
    if (hints.skipLines)
        return {sure, sure};
    const auto isComment = [&](std::size_t i) { return records[i].cells[0].starts_with('#'); };
    while (sure + 1 < records.size() && isComment(sure) &&
           withoutCommentMark(records[sure], sample).cells.size() != sample.width)
        ++sure;
    const TitleCount unheaded{sure, hints.isCurrent() ? countLoneTitles(sample, sure) : sure};
    if (hints.header == "no" || sample.width < 2)
        return unheaded;
    const auto verdict = [&](std::size_t i) {
        return classifyFirstRow(records[i], records.subspan(i + 1), hints);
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
    if (at == sure || !isHeader(at))
        return unheaded;
    // If only its wording marks the header, a full row above it may as well be data.
    const bool dropsRow = hints.isCurrent() && !verdict(at).aboveValues &&
                          records[at - 1].filledCells() == sample.width;
    return {dropsRow ? sure : at, at};
}

/// Whether each row has one cell more than the header.
bool lacksOneName(const Record& first, Records below, const Sample& sample, const TableHints& hints)
{
    const char separator = sample.dialect.separator;
    return (hints.isCurrent() || separator == ' ' || separator == '\t') && below.size() > 1 &&
           std::ranges::all_of(below, [&](const Record& row) {
               return row.cells.size() == first.cells.size() + 1 &&
                      !trimmed(row.cells.back()).empty();
           });
}

/// Whether the first column looks like R's row names: all different, and either quoted like the
/// header or counting the rows.
bool looksLikeRowNames(const Record& first, Records below)
{
    std::set<std::string> names;
    std::int64_t counting = 0;
    for (const Record& row : below) {
        names.insert(row.cells[0]);
        counting += parseInteger(row.cells[0]) == std::ssize(names) ? 1 : 0;
    }
    return names.size() == below.size() && !namesKey(first.cells[0]) &&
           (counting == std::ssize(below) || (first.quoted && below[0].quoted));
}

void nameColumns(const Record& first, Records below, const Sample& sample, bool lastIsNameless,
                 TableLayout& layout)
{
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
    if (lastIsNameless)
        layout.columns.push_back(std::to_string(width));
}

/// Throws InputError with choices for each ambiguity of a layout, if the hints allow asking.
class LayoutQuestions {
public:
    LayoutQuestions(const Path& path, const TableHints& hints, bool hasLines)
        : m_path(path), m_asks(hints.mayAsk() && !hints.isLaterPart), m_hasLines(hasLines)
    {
    }

    void askSeparator(const Sample& sample) const
    {
        const std::string taken = separatorName(sample.dialect.separator);
        const std::string rival = separatorName(*sample.rival);
        ask(msg("%1 makes a table with the separator %2, and also with %3. Set data.separator.",
                m_path, taken, rival),
            "data.separator", {taken, rival});
    }

    void askTitles(const Record& title, const Record& start, bool mayBeRow) const
    {
        std::vector<std::string> choices{std::to_string(start.line - 1)};
        if (mayBeRow)
            choices.push_back(std::to_string(title.line - 1));
        ask(msg("%1: %2 may be a title above the table. Set data.skip_lines to the number of lines "
                "that are not part of it.",
                placeOf(title), inQuotes(joined(title.cells, " "))),
            "data.skip_lines", choices);
    }

    void askHeader(const Record& row, bool likely) const
    {
        ask(msg("%1: the first row, %2, may be a header or data. Set data.header to yes if it "
                "names the columns, else to no.",
                placeOf(row), quotedList(row.cells)),
            "data.header", {likely ? "yes" : "no", likely ? "no" : "yes"});
    }

    void askRowNames(const Record& header) const
    {
        ask(msg("%1: the header is one name short. Set data.row_names to yes if the first column "
                "holds row names, as R writes them, or to no if the last column has no name.",
                placeOf(header)),
            "data.row_names", {"yes", "no"});
    }

private:
    Message placeOf(const Record& row) const { return placeInTable(m_path, row.line, m_hasLines); }

    void ask(const Message& message, const char* key, std::vector<std::string> choices) const
    {
        if (m_asks)
            throw InputError(message, key, std::move(choices));
    }

    const Path& m_path;
    bool m_asks;
    bool m_hasLines;
};

} // namespace

TableLayout detectLayout(const Sample& sample, const TableHints& hints, const Path& path,
                         TableFormat format)
{
    const Records records(sample.records);
    const auto [sure, titles] = records.empty() ? TitleCount() : countTitles(sample, hints);
    if (titles == records.size())
        throw EmptyTable(hints.skipLines > 0 ? msg("%1 is empty behind data.skip_lines.", path)
                                             : msg("%1 is empty.", path));
    const Record first = withoutCommentMark(records[titles], sample);
    const Records below = records.subspan(titles + 1);
    HeaderVerdict verdict = hints.header != "auto" ? HeaderVerdict{hints.header == "yes", true}
                                                   : classifyFirstRow(first, below, hints);
    // A file of one column is a list of lines, unless its name or its first line says otherwise.
    if (verdict.isBlind && sample.width == 1 && !isTableName(path))
        verdict = {false, true};
    const bool oneShort = lacksOneName(first, below, sample, hints);
    if (oneShort && hints.isCurrent() && hints.header == "auto" && !verdict.certain)
        verdict = {true, true};

    TableLayout layout{.format = format,
                       .dialect = sample.dialect,
                       .header = verdict.header,
                       .firstLine = first.line,
                       .headerIsGuess = !verdict.certain,
                       .hasRowNames = verdict.header && oneShort && hints.rowNames != "no"};
    Record names = first;
    if (layout.hasRowNames)
        names.cells.emplace(names.cells.begin());
    nameColumns(names, below, sample, verdict.header && oneShort && !layout.hasRowNames, layout);

    // A table that is too wide or has ragged rows is refused later, so asking would not help.
    const bool regular =
        layout.columns.size() <= maxColumns && std::ranges::all_of(below, [&](const Record& row) {
            const std::size_t width = layout.columns.size();
            return !row.fault.empty() || (row.cells.size() >= width && row.filledCells() <= width);
        });
    const LayoutQuestions questions(path, hints, format == TableFormat::Delimited);
    if (regular && sample.rival)
        questions.askSeparator(sample);
    if (regular && titles > sure)
        questions.askTitles(records[sure], first, records[sure].cells.size() == sample.width);
    if (regular && !verdict.certain)
        questions.askHeader(first, verdict.header);
    if (verdict.header && oneShort && hints.rowNames == "auto" && !looksLikeRowNames(first, below))
        questions.askRowNames(first);
    return layout;
}

} // namespace lathe

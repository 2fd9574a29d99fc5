#include "data/tables/row_source.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/detection/layout_detection.h"
#include "data/tables/detection/repeated_headers.h"
#include "data/tables/detection/stray_quotes.h"

#include <algorithm>

namespace lathe {
namespace {

TableLayout delimitedLayout(const Sample& sample, const RecordReader& reader,
                            const TableHints& hints)
{
    TableLayout layout = detectLayout(sample, hints, reader.path(), TableFormat::Delimited);
    layout.encoding = reader.encoding();
    layout.lineEnds = reader.lineEnds();
    const auto rows = std::ranges::find_if(sample.records, [&](const Record& row) {
        return row.line >= layout.firstLine + (layout.header ? 1 : 0);
    });
    detectDecimalMark({rows, sample.records.end()}, layout);
    return layout;
}

/// Reads CSV and other delimited text. Arrow's parser is not used: it loses line numbers once a
/// cell holds a line break, and it lets a stray quote silently swallow the rows that follow.
class DelimitedRows : public RowSource {
public:
    DelimitedRows(RecordReader reader, const Sample& sample, TableLayout detected,
                  const TableHints& hints)
        : m_reader(std::move(reader)), m_strayQuotes(sample.records, detected),
          m_quotes(!hints.isCurrent() ? true
                   : hints.answers    ? hints.answers->quotes
                                      : hints.quotes),
          m_asks(hints.mayAsk())
    {
        layout = std::move(detected);
        if (hints.isCurrent())
            m_repeats.emplace(sample.records, layout);
        Dialect dialect = layout.dialect;
        dialect.skippedLines = layout.firstLine - 1;
        m_reader.restart(dialect);
        if (Record header; layout.header && m_reader.next(header) && !header.fault.empty())
            throw InputError(msg("%1, line %2: %3.", m_reader.path(), header.line, header.fault));
    }

    bool next(Record& row) override
    {
        do {
            if (!m_reader.next(row))
                return false;
        } while (row.fault.empty() && skips(row));
        if (row.quoted)
            settleQuotes(row);
        if (row.fault.empty() && !fits(row))
            row.fault = wrongCellCount(row);
        row.cells.resize(layout.columns.size());
        if (m_repeats)
            m_repeats->align(row);
        ++m_rows;
        return true;
    }

private:
    bool skips(const Record& row)
    {
        if (!row.isBlank())
            return m_repeats && m_repeats->isRepeat(row);
        ++blankRows;
        emptyRows += row.cells.size() > 1 || row.quoted ? 1 : 0;
        return true;
    }

    bool fits(const Record& row) const
    {
        const std::size_t width = layout.columns.size();
        return row.fault.empty() && row.cells.size() >= width &&
               std::ranges::all_of(std::span(row.cells).subspan(width),
                                   [](const auto& cell) { return trimmed(cell).empty(); });
    }

    /// Where a row's quotes may be ordinary text, reads its first line again without quoting, or
    /// throws InputError with choices for data.quotes.
    void settleQuotes(Record& row)
    {
        const std::int64_t lastLine = m_reader.line() - 1;
        const bool tabs = layout.dialect.separator == '\t';
        if (!fits(row)) {
            if (!tabs && m_quotes.value_or(m_strayQuotes.fileWrapsCells()))
                return;
            Record quoted = row;
            m_reader.retryUnquoted(row);
            if (!tabs && !fits(row))
                row = std::move(quoted);
            else if (!tabs && m_asks && !m_quotes.has_value())
                throw InputError(msg("%1, line %2: %3. Set data.quotes to false if quotes are "
                                     "ordinary text in this file.",
                                     m_reader.path(), row.line,
                                     quoted.fault.empty() ? msg("a quote does not wrap its cell")
                                                          : quoted.fault),
                                 "data.quotes", {"false"});
        } else if (lastLine > row.line && !m_quotes.value_or(false) &&
                   m_strayQuotes.mayBeRows(m_reader.recordText())) {
            if (m_asks && !m_quotes.has_value())
                throw InputError(msg("%1, line %2: a quote opens a cell that ends on line %3, but "
                                     "the lines between look like rows. Set data.quotes to false "
                                     "if quotes are ordinary text, or to true if they wrap cells.",
                                     m_reader.path(), row.line, lastLine),
                                 "data.quotes", {"false", "true"});
            m_reader.retryUnquoted(row);
        }
    }

    Message wrongCellCount(const Record& row) const
    {
        const Message cells = countOf(std::ssize(row.cells), "cell");
        const Message columns = countOf(std::ssize(layout.columns), "column");
        if (m_rows > 0)
            return msg("%1 where the table has %2 (read as %3)", cells, columns, layout.describe());
        return msg("%1 where the table has %2 (read as %3). If the table starts further down, set "
                   "data.skip_lines",
                   cells, columns, layout.describe());
    }

    RecordReader m_reader;
    StrayQuotes m_strayQuotes;
    std::optional<RepeatedHeaders> m_repeats;
    std::optional<bool> m_quotes; ///< data.quotes, used where quoting is ambiguous
    bool m_asks;
    std::int64_t m_rows = 0;
};

} // namespace

std::unique_ptr<RowSource> openDelimitedRows(RecordReader reader, const TableHints& hints)
{
    const Sample sample = sampleTable(reader, hints);
    TableLayout layout = delimitedLayout(sample, reader, hints);
    return std::make_unique<DelimitedRows>(std::move(reader), sample, std::move(layout), hints);
}

} // namespace lathe

#include "tables/row_source.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "tables/layout_detection.h"

#include <algorithm>
#include <span>

namespace lathe {
namespace {

/// Arrow's CSV parser is not used here: it knows no line numbers once a cell holds a line break,
/// and it lets a stray quote swallow the rows behind it without a word.
class DelimitedRows : public RowSource {
public:
    DelimitedRows(RecordReader reader, const TableHints& hints) : m_reader(std::move(reader))
    {
        layout = detectLayout(m_reader, hints);
        Dialect dialect = layout.dialect;
        dialect.skippedLines = layout.firstLine - 1;
        m_reader.restart(dialect);
        if (Record header; layout.header && m_reader.next(header) && !header.fault.empty())
            throw InputError(m_reader.path().string() + ", line " + std::to_string(header.line) +
                             ": " + header.fault + ".");
    }

    bool next(Record& row) override
    {
        for (;; ++blankRows) {
            if (!m_reader.next(row))
                return false;
            if (!row.fault.empty() || !row.isBlank())
                break;
        }
        if (!fits(row) && layout.dialect.separator == '\t')
            m_reader.retryUnquoted(row);
        if (row.fault.empty() && !fits(row))
            row.fault =
                countOf(std::ssize(row.cells), "cell") + " where the table has " +
                countOf(std::ssize(layout.columns), "column") + " (read as " + layout.describe() +
                ")" +
                (m_rows == 0 ? ". If the table starts further down, set data.skip_lines" : "");
        row.cells.resize(layout.columns.size());
        ++m_rows;
        return true;
    }

private:
    bool fits(const Record& row) const
    {
        const std::size_t width = layout.columns.size();
        return row.fault.empty() && row.cells.size() >= width &&
               std::ranges::all_of(std::span(row.cells).subspan(width),
                                   [](const auto& cell) { return trimmed(cell).empty(); });
    }

    RecordReader m_reader;
    std::int64_t m_rows = 0;
};

} // namespace

std::unique_ptr<RowSource> openDelimitedRows(RecordReader reader, const TableHints& hints)
{
    return std::make_unique<DelimitedRows>(std::move(reader), hints);
}

} // namespace lathe

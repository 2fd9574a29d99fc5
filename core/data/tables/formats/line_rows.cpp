#include "data/tables/row_source.h"

namespace lathe {
namespace {

/// Reads each line as one cell: nothing in it is a quote, a comment, a title or a header.
class LineRows : public RowSource {
public:
    LineRows(RecordReader reader, const TableHints& hints)
        : m_reader(std::move(reader)), m_keepsBlanks(hints.keepsBlankLines)
    {
        layout.dialect = {'\0', false, hints.skipLines.value_or(0), hints.isCurrent()};
        layout.encoding = m_reader.encoding();
        layout.firstLine = layout.dialect.skippedLines + 1;
        layout.columns = {"0"};
        m_reader.restart(layout.dialect);
    }

    bool next(Record& row) override
    {
        for (; m_reader.next(row); ++blankRows, ++emptyRows) {
            if (m_keepsBlanks || !row.fault.empty() || !row.isBlank())
                return true;
        }
        return false;
    }

private:
    RecordReader m_reader;
    bool m_keepsBlanks;
};

} // namespace

std::unique_ptr<RowSource> openLineRows(RecordReader reader, const TableHints& hints)
{
    return std::make_unique<LineRows>(std::move(reader), hints);
}

} // namespace lathe

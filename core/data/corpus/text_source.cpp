#include "data/corpus/text_source.h"

#include "base/encoding.h"
#include "base/error.h"
#include "base/numbers.h"
#include "base/packing.h"
#include "base/strings.h"
#include "data/corpus/text_column.h"
#include "data/tables/table_parts.h"
#include "text/formats/sentence_piece_file.h"

#include <algorithm>

namespace lathe {
namespace {

std::int64_t linesWithSpaceMarker(std::string_view text)
{
    std::int64_t lines = 0;
    for (std::size_t at = text.find(spaceMarker); at != text.npos; ++lines)
        at = text.find(spaceMarker, text.find_first_of("\r\n", at));
    return lines;
}

} // namespace

bool TextSource::isNamedAsTable() const
{
    return isTableName(contentName(path, hints));
}

void TextSource::settleFormat()
{
    // A table of one column has no tab to detect.
    const Path content = hints.rules == DataRules::Version1 ? path : contentName(path, hints);
    if (hints.separator == "auto" && content.extension() == ".tsv")
        hints.separator = "tab";
    hints.plainLines = (hints.separator == "auto" && !text && !isNamedAsTable()) ||
                       (hints.separator == "none" && hints.header != "yes");
}

SourceRow takeSourceRow(std::string_view& batch)
{
    return {unpack<std::int64_t>(batch), unpackText(batch), unpackText(batch)};
}

SourceReader::SourceReader(const TextSource& source, const Progress& progress)
    : m_source(source), m_table(source.path, hintsForText(source), progress),
      m_text(textColumnOf(m_table, source)),
      m_document(source.document && !isPlainText(layout()) ? m_table.column(*source.document)
                                                           : m_table.findColumn("doc_id"))
{
}

bool SourceReader::nextRow(Record& row)
{
    if (!m_source.hints.keepsBlankLines || m_source.hints.rules == DataRules::Version1)
        return m_table.next(row);
    m_hasRowAhead = m_hasRowAhead || m_table.next(m_rowAhead);
    // With one column, a blank line is how a spreadsheet saves an empty cell.
    const bool countsBlankLines =
        layout().format == TableFormat::Delimited && layout().columns.size() == 1;
    if (countsBlankLines ? m_blankRowsGiven < m_table.blankRows()
                         : m_rows < (m_hasRowAhead ? m_rowAhead.row : m_table.rowCount())) {
        ++m_blankRowsGiven;
        row = {.cells = std::vector<std::string>(layout().columns.size())};
        return true;
    }
    std::swap(row, m_rowAhead);
    return std::exchange(m_hasRowAhead, false);
}

std::string SourceReader::nextBatch(std::size_t bytes, std::int64_t rows)
{
    std::string batch;
    for (Record row; batch.size() < bytes && rows-- > 0 && nextRow(row); ++m_rows) {
        const std::string& text = row.cells[m_text];
        if (!layout().isText() && validUtf8Length(text) < text.size())
            throw InputError(msg("%1: the text is not UTF-8.", m_table.placeOf(row)));
        const std::string_view document = m_document ? trimmed(row.cells[*m_document]) : "";
        const std::string_view content = trimmed(text);
        const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
        m_lines += static_cast<std::int64_t>(lines);
        m_markedLines += linesWithSpaceMarker(content);
        m_emptyRows += content.empty() ? 1 : 0;
        m_rowsWithTabs += content.find('\t') != content.npos ? 1 : 0;
        constexpr std::size_t bytesOfHashesAndKeys = 190;
        m_diskBytes += 3 * text.size() +
                       lines * (bytesOfHashesAndKeys + m_source.name.size() + 2 * document.size());
        pack(batch, row.line);
        packText(batch, text);
        packText(batch, document);
    }
    return batch;
}

void SourceReader::requireRightColumn() const
{
    if (m_source.text || m_source.hints.rules == DataRules::Version1)
        return;
    const std::string file = m_table.path();
    if (layout().columns.size() > 1 && m_emptyRows * 2 > m_rows)
        throw InputError(msg("The column %1 of %2 is empty in %3 of %4. Set data.text to the one "
                             "that holds the text.",
                             inQuotes(layout().columns[m_text]), file, m_emptyRows,
                             countOf(m_rows, "row")),
                         "data.text", textColumnChoices(m_table, m_source));
    if (isPlainText(layout()) && m_source.hints.separator == "auto" && m_rowsWithTabs > 1 &&
        m_rowsWithTabs * 10 >= (m_rows - m_emptyRows) * 9)
        throw InputError(msg("%1 has a tab in %2 of %3. Set data.separator to tab if it is a "
                             "table, or to none to take each line whole.",
                             file, m_rowsWithTabs, countOf(m_rows - m_emptyRows, "line")),
                         "data.separator", {"tab", "none"});
}

void SourceReader::requireMostLinesKept() const
{
    if (m_source.hints.rules == DataRules::Current && m_markedLines * 2 > m_lines - m_emptyRows)
        throw InputError(msg("%1 has U+2581 (▁) in %2 of %3, which would be dropped, since "
                             "sentencepiece gives it back as a space. If the text is tokenized, "
                             "decode it first. Otherwise replace that character.",
                             m_table.path(), m_markedLines,
                             countOf(m_lines - m_emptyRows, "line")));
}

} // namespace lathe

#include "data/datasets/texts/text_reader.h"

#include "base/encoding.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"

#include <algorithm>

namespace lathe {

TextReader::TextReader(const Path& file, const TextColumns& columns,
                       std::vector<std::string> fields, const std::optional<LabelSource>& labels,
                       const Progress& progress)
    : m_table(file, columns.hints(), progress), m_progress(progress), m_fields(std::move(fields))
{
    const bool needsNames = m_fields.empty() && columns.text.size() > 1;
    for (const ColumnRef& column : columns.text) {
        m_columns.push_back(m_table.column(column));
        if (needsNames)
            m_fields.push_back(layout().columns[m_columns.back()]);
    }
    if (!labels)
        return;
    const std::size_t label = m_table.column(columns.label.value());
    if (std::ranges::count(m_columns, label) > 0)
        throw InputError(msg("data.text has the label column, %1. Take it out, or set data.label.",
                             inQuotes(layout().columns[label])),
                         "data.text");
    m_labels.emplace(m_table, label, *labels, columns.hints());
}

bool TextReader::next(TextRow& row)
{
    for (Record record; m_table.next(record);) {
        const auto label = m_labels ? m_labels->labelOf(record) : 0;
        if (!label)
            continue;
        std::vector<std::string> values;
        values.reserve(m_columns.size());
        // A line break inside a cell is the same whichever system saved the file.
        for (const std::size_t column : m_columns)
            values.push_back(replaced(record.cells[column], "\r\n", "\n"));
        row = {recordText(m_fields, values), *label, record.row, record.line};
        if (!layout().isText() && validUtf8Length(row.text) < row.text.size())
            throw InputError(msg("%1: the text is not UTF-8.", m_table.placeOf(record)));
        m_hasher.addField(row.text).addField(m_labels ? labels()[*label].name : "");
        m_emptyRows += trimmed(row.text).empty() ? 1 : 0;
        if (++m_rows % 4096 == 0)
            m_progress.report({msg("Reading the data"), m_rows});
        return true;
    }
    finish();
    return false;
}

void TextReader::finish()
{
    if (m_labels)
        m_labels->finish();
    if (m_rows == 0)
        throw InputError(msg("%1 has no rows (read as %2).", m_table.path(), layout().describe()));
    if (m_emptyRows == m_rows)
        throw InputError(msg("The column %1 of %2 is empty in %3 of %4. Set data.text to the one "
                             "that holds the text.",
                             inQuotes(layout().columns[m_columns[0]]), m_table.path(), m_emptyRows,
                             countOf(m_rows, "row")),
                         "data.text");
}

std::vector<Message> TextReader::warnings() const
{
    std::vector<Message> all = m_labels ? m_labels->warnings() : std::vector<Message>();
    if (m_emptyRows > 0)
        all.push_back(
            msg("%1 has %2 without text.", m_table.path().filename(), countOf(m_emptyRows, "row")));
    return all;
}

} // namespace lathe

#include "data/datasets/classification/label_reader.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/column_names.h"
#include "data/datasets/labels.h"
#include "data/tables/cells/cells.h"

namespace lathe {
namespace {

TableReader openLabels(const Path& path, const TableHints& ofData)
{
    TableHints hints = ofData.forOtherTable();
    if (ofData.rules == DataRules::Version1)
        hints.header = ofData.header;
    TableHints guessing = hints;
    guessing.asks = false;
    if (TableReader(path, guessing).layout().dialect.separator == ' ')
        hints.separator = "none"; // the spaces are inside the labels
    TableReader table(path, hints);
    if (table.layout().columns.size() > 2 && !table.findColumn("label"))
        throw InputError(
            msg("%1 has %2, and none is called label. If they are one-hot, save their argmax.",
                path, countOf(std::ssize(table.layout().columns), "column")));
    return table;
}

/// Whether a label may stand for a missing one. "None" does not, since it is a common class name.
bool mayMeanNoLabel(const std::string& name)
{
    return isMissing(name) && lowered(name) != "none";
}

} // namespace

LabelReader::LabelReader(const TableReader& table, std::optional<std::size_t> column,
                         const LabelSource& source, const TableHints& hints)
    : m_table(&table), m_column(column.value_or(0)),
      m_missing(hints.rules == DataRules::Version1 ? "class" : source.missing),
      m_corrected(source.corrected)
{
    if (source.file.empty() && !column)
        throw InputError(msg("The training labels have a file of their own, so those of %1 need "
                             "one too: data.validation_labels or data.test_labels.",
                             table.path()));
    if (source.file.empty())
        return;
    const TableReader& own = m_ownTable.emplace(openLabels(source.file, hints));
    const std::vector<std::string>& names = own.layout().columns;
    m_column = own.findColumn("label").value_or(names.size() - 1);
    for (std::size_t i = 0; i < names.size() && hints.rules == DataRules::Current; ++i) {
        const bool isKey = i != m_column && hintOfName(names[i]) == NameHint::Key;
        if (const auto same = isKey ? table.findColumn(names[i]) : std::nullopt)
            m_sharedKey = {i, *same};
    }
}

void LabelReader::readOwnRow(const Record& row)
{
    TableReader& own = m_ownTable.value();
    if (!own.next(m_ownRow))
        throw InputError(msg("%1 has %2 (read as %3), but %4 has more rows.", own.path(),
                             countOf(m_rows, "label"), own.layout().describe(), m_table->path()));
    if (!m_sharedKey)
        return;
    const std::string ofLabel =
        plainLabel(m_ownRow.cells[m_sharedKey->first], own.layout().decimal);
    const std::string ofRow = plainLabel(row.cells[m_sharedKey->second], m_table->layout().decimal);
    if (ofLabel != ofRow)
        throw InputError(msg("%1: this is the label of %2, but the same row of %3 is %4. Put both "
                             "files in one order.",
                             own.placeOf(m_ownRow), inQuotes(ofLabel), m_table->path(),
                             inQuotes(ofRow)));
}

std::optional<std::int32_t> LabelReader::labelOf(const Record& row)
{
    if (m_ownTable)
        readOwnRow(row);
    ++m_rows;
    const TableReader& table = m_ownTable ? *m_ownTable : *m_table;
    const Record& record = m_ownTable ? m_ownRow : row;
    const auto corrected = m_corrected.find(row.row);
    const std::string name = corrected != m_corrected.end()
                                 ? corrected->second
                                 : plainLabel(record.cells[m_column], table.layout().decimal);
    if (const auto known = m_ids.find(name); known != m_ids.end())
        return known->second;
    if (m_missing == "skip" && mayMeanNoLabel(name)) {
        ++m_skipped;
        return std::nullopt;
    }

    const Message place = table.placeOf(record);
    const std::string column = inQuotes(table.layout().columns[m_column]);
    if (name.empty() || name == "?" || lowered(name) == "nan" || name == "#N/A")
        throw InputError(msg("%1: the label column, %2, has no class. Fill it in, or set "
                             "data.missing_labels to skip such rows.",
                             place, column),
                         "data.missing_labels", {"skip"});
    if (isSeries(name))
        throw InputError(msg("%1: the label column, %2, holds a list of numbers. Set data.label, "
                             "or name a file of labels as data.train_labels.",
                             place, column));
    if (m_ids.size() == maxClasses)
        throw InputError(msg("%1: the label column, %2, has more than %3 different values. Set "
                             "data.label to a column of classes.",
                             place, column, maxClasses));
    m_labels.push_back(
        {name, msg("%1, %2", table.path().filename(), table.layout().placeName(record.line))});
    return m_ids.emplace(name, m_ids.size()).first->second;
}

void LabelReader::finish()
{
    if (m_ownTable && m_ownTable->next(m_ownRow))
        throw InputError(msg("%1 has more labels than the %2 of %3 (read as %4). If it has a "
                             "header, call that label.",
                             m_ownTable->path(), countOf(m_rows, "row"), m_table->path(),
                             m_ownTable->layout().describe()));
    for (const Label& label : m_labels) {
        const bool negative = label.name == "-" && m_ids.contains("+");
        if (m_missing == "auto" && mayMeanNoLabel(label.name) && !negative)
            throw InputError(msg("%1: the label %2 may be a class, or mean that the row has none. "
                                 "Set data.missing_labels.",
                                 label.place, inQuotes(label.name)),
                             "data.missing_labels", {"skip", "class"});
    }
}

std::vector<Message> LabelReader::warnings() const
{
    std::vector<Message> all;
    if (m_ownTable && m_ownTable->layout().columns.size() > 1 && !m_sharedKey &&
        !m_ownTable->findColumn("label"))
        all.push_back(msg("%1 has two columns. The second is taken as the labels.",
                          m_ownTable->path().filename()));
    if (m_skipped > 0)
        all.push_back(msg("Skipped %1 of %2 without a label.", countOf(m_skipped, "row"),
                          m_table->path().filename()));
    return all;
}

} // namespace lathe

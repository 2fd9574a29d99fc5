#include "datasets/example_reader.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "datasets/labels.h"
#include "tables/cells.h"

namespace lathe {
namespace {

TableHints hintsWithInputs(TableHints hints, const ExampleSchema& schema)
{
    const std::vector<std::string> names = schema.inputNames();
    addKnownColumns(hints, {names.begin(), names.end()});
    return hints;
}

TableReader openLabels(const Path& path, const TableHints& ofData)
{
    TableHints hints{.header = ofData.header, .encoding = ofData.encoding};
    TableReader table(path, hints);
    hints.separator = "none";
    if (table.layout().dialect.separator == ' ')
        table = TableReader(path, hints);
    if (table.layout().columns.size() > 2 && !table.findColumn("label"))
        throw InputError(path.string() + " has " +
                         countOf(std::ssize(table.layout().columns), "column") +
                         ", and none is called label. If they are one-hot, save their argmax.");
    return table;
}

} // namespace

ExampleReader::ExampleReader(const ExampleFile& file, const ExampleSchema& schema)
    : m_schema(&schema), m_table(file.path, hintsWithInputs(file.hints, schema)),
      m_labelled(file.labelled),
      m_places(schema.findIn(m_table, file.ignored, file.labelled && file.labelsFile.empty())),
      m_parser(schema, layout().decimal), m_cells(schema.inputs.size())
{
    if (!file.labelsFile.empty())
        m_labelTable = openLabels(file.labelsFile, file.hints);
    else if (m_labelled && !schema.label)
        throw InputError("The training labels have a file of their own, so those of " +
                         file.path.string() +
                         " need one too: data.validation_labels or data.test_labels.");
}

ExampleSet ExampleReader::read(std::size_t mostRows, const Progress& progress)
{
    ExampleSet set{m_schema->inputs.size()};
    Record row;
    for (; set.size() < mostRows && m_table.next(row); ++m_rows) {
        if (m_rows % 256 == 0)
            progress.throwIfStopped();
        addRow(row, set);
    }
    if (set.size() < mostRows && m_labelTable && m_labelTable->next(row))
        throw InputError(m_labelTable->path().string() + " has more labels than the " +
                         countOf(m_rows, "row") + " of " + m_table.path().string() + " (read as " +
                         m_labelTable->layout().describe() +
                         "). If it has a header, call that label.");
    return set;
}

void ExampleReader::addRow(const Record& row, ExampleSet& set)
{
    for (std::size_t i = 0; i < m_cells.size(); ++i)
        m_cells[i] = row.cells[*m_places[m_schema->inputs[i].position]];
    try {
        m_parser.add(m_cells, set);
    } catch (const InputError& error) {
        throw InputError(m_table.placeOf(row) + error.what());
    }
    LabelledExample& example = set.examples.back();
    example.row = m_rows;
    example.line = row.line;
    example.label = m_labelled ? labelOf(row) : 0;
    if (m_schema->group && m_places[*m_schema->group]) {
        const std::string name =
            plainLabel(row.cells[*m_places[*m_schema->group]], layout().decimal);
        if (name.empty())
            throw InputError(m_table.placeOf(row) + "the group, in column " +
                             inQuotes(m_schema->columns[*m_schema->group]) + ", is empty.");
        example.group = m_groupIds.emplace(name, m_groupIds.size()).first->second;
    }
    if (m_schema->time) {
        const std::string& cell = row.cells[*m_places[*m_schema->time]];
        const auto time = parseTime(cell, layout().decimal);
        if (!time)
            throw InputError(m_table.placeOf(row) + "the time " + inQuotes(cell) +
                             " is not a number, or a date such as 2031-04-30 17:05:00. With the "
                             "year last, day and month could be mixed up.");
        example.time = *time;
    }
}

std::int32_t ExampleReader::labelOf(const Record& row)
{
    Record own;
    if (m_labelTable && !m_labelTable->next(own))
        throw InputError(m_labelTable->path().string() + " has " + countOf(m_rows, "label") +
                         " (read as " + m_labelTable->layout().describe() + "), but " +
                         m_table.path().string() + " has more rows.");
    const TableReader& table = m_labelTable ? *m_labelTable : m_table;
    const Record& record = m_labelTable ? own : row;
    const std::size_t column = m_labelTable
                                   ? table.findColumn("label").value_or(own.cells.size() - 1)
                                   : *m_places[*m_schema->label];
    const std::string name = plainLabel(record.cells[column], table.layout().decimal);
    const auto [entry, added] = m_labelIds.try_emplace(name, m_labelIds.size());
    if (!added)
        return entry->second;

    const std::string subject = table.placeOf(record) + "the label column, " +
                                inQuotes(table.layout().columns[column]) + ", ";
    if (name.empty() || name == "?" || lowered(name) == "nan" || name == "#N/A")
        throw InputError(subject + "has no class. Fill it in, or remove the row.");
    if (isSeries(name))
        throw InputError(subject + "holds a list of numbers. Set data.label, or name a file of "
                                   "labels as data.train_labels.");
    if (m_labelIds.size() > maxClasses)
        throw InputError(subject + "has more than " + std::to_string(maxClasses) +
                         " different values. Set data.label to a column of classes.");
    m_labels.push_back(
        {name, table.path().filename().string() + ", " + table.layout().placeName(record.line)});
    return entry->second;
}

std::vector<std::string> ExampleReader::warnings() const
{
    const std::string name = m_table.path().filename();
    std::vector<std::string> all = m_parser.oddities().warnings(name);
    if (m_schema->named != layout().header)
        all.push_back("The columns of " + name + " are matched by position, because " +
                      (layout().header ? "the training file had no header." : "it has no header."));
    if (m_labelTable && m_labelTable->layout().columns.size() > 1 &&
        !m_labelTable->findColumn("label"))
        all.push_back(m_labelTable->path().filename().string() +
                      " has two columns. The second is taken as the labels.");
    for (const Label& label : m_labels) {
        if (isMissing(label.name) && lowered(label.name) != "none")
            all.push_back(
                label.place + ": the label " + inQuotes(label.name) +
                " is taken as a class. If it means that there is none, remove those rows.");
    }
    return all;
}

} // namespace lathe

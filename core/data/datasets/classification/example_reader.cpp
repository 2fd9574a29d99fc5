#include "data/datasets/classification/example_reader.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/labels.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

ExampleFile withKnownInputs(ExampleFile file, const ExampleSchema& schema)
{
    const std::vector<std::string> names = schema.inputNames();
    addKnownColumns(file.hints, {names.begin(), names.end()});
    return file;
}

} // namespace

ExampleReader::ExampleReader(const ExampleFile& file, const ExampleSchema& schema)
    : m_schema(&schema), m_file(withKnownInputs(file, schema)), m_table(file.path, m_file.hints),
      m_places(schema.findIn(m_table, file.ignored, file.labels && file.labels->file.empty())),
      m_parser(schema, m_table, m_file.hints, m_places), m_cells(schema.inputs.size())
{
    if (file.labels)
        m_labels.emplace(m_table, schema.label ? m_places[*schema.label] : std::nullopt,
                         *file.labels, file.hints);
    else if (file.hints.rules == DataRules::Current)
        requireIgnoredColumns();
}

void ExampleReader::requireIgnoredColumns() const
{
    for (const ColumnRef& column : m_file.ignored) {
        const auto* name = std::get_if<std::string>(&column);
        if (name != nullptr && !m_table.findColumn(*name) &&
            std::ranges::count(m_schema->columns, looseKey(*name), looseKey) == 0)
            throw noColumnToIgnore(*name, m_table.path(), layout().columns);
    }
}

ExampleSet ExampleReader::read(std::size_t mostRows, const Progress& progress)
{
    const bool current = m_file.hints.rules == DataRules::Current;
    m_parser.watch(progress);
    ExampleSet set{m_schema->inputs.size()};
    Record row;
    for (std::size_t rows = 0; set.size() < mostRows && m_table.next(row); ++rows) {
        if (rows % 256 == 0)
            progress.throwIfStopped();
        addRow(row, set);
        if (current)
            requireRoomForExamples(m_table.path(), set.size(), set.frames.size());
    }
    if (set.size() < mostRows && m_labels)
        m_labels->finish();
    if (set.size() < mostRows && current)
        requireKnownCategories();
    return set;
}

void ExampleReader::addRow(const Record& row, ExampleSet& set)
{
    const std::optional<std::int32_t> label = m_labels ? m_labels->labelOf(row) : 0;
    if (!label)
        return;
    for (std::size_t i = 0; i < m_cells.size(); ++i)
        m_cells[i] = row.cells[*m_places[m_schema->inputs[i].position]];
    try {
        LabelledExample& example = m_parser.add(m_cells, set);
        example.row = row.row;
        example.line = row.line;
        example.label = *label;
        if (m_schema->group && m_places[*m_schema->group])
            example.group = groupOf(row.cells[*m_places[*m_schema->group]]);
        if (m_schema->time)
            example.time = m_parser.timeOf(row.cells[*m_places[*m_schema->time]]);
    } catch (const ReadAheadError&) {
        throw;
    } catch (const InputError& error) {
        throw error.reworded(msg("%1: %2", m_table.placeOf(row), error.message()));
    }
}

std::int32_t ExampleReader::groupOf(const std::string& cell)
{
    std::string name = plainLabel(cell, layout().decimal);
    if (name.empty() && (m_labels || m_schema->windows))
        throw InputError(msg("the group, in column %1, is empty.",
                             inQuotes(m_schema->columns[*m_schema->group])));
    return m_groupIds.try_emplace(std::move(name), m_groupIds.size()).first->second;
}

void ExampleReader::requireKnownCategories() const
{
    const auto unknown = m_parser.mostlyUnknown();
    if (!unknown)
        return;
    const InputColumn& input = m_schema->inputs[unknown->input];
    const std::string& name = m_schema->columns[input.position];
    const Message message =
        msg("Most values in column %1 of %2 are unknown to the model: %3 of %4, such as %5. Its "
            "categories are %6. Correct the values, or train with the column in data.ignore.",
            inQuotes(name), m_table.path(), unknown->count, unknown->outOf,
            inQuotes(unknown->first), quotedList(input.categories));
    if (!m_labels || m_schema->inputs.size() == 1)
        throw InputError(message);
    std::vector<ColumnRef> ignored = m_file.ignored;
    ignored.push_back(m_schema->named ? ColumnRef(name)
                                      : static_cast<std::int64_t>(input.position));
    throw InputError(message, "data.ignore", {columnListChoice(ignored)});
}

std::vector<Message> ExampleReader::warnings() const
{
    const std::string name = m_table.path().filename();
    std::vector<Message> all = m_parser.warnings(name);
    if (m_schema->named != layout().header)
        all.push_back(
            layout().header
                ? msg("The columns of %1 are matched by position, because the training file had no "
                      "header.",
                      name)
                : msg("The columns of %1 are matched by position, because it has no header.",
                      name));
    if (m_labels)
        std::ranges::move(m_labels->warnings(), std::back_inserter(all));
    return all;
}

InputError noColumnToIgnore(const std::string& name, const Path& file,
                            const std::vector<std::string>& columns)
{
    return InputError(msg("data.ignore has %1, which is no column of %2. The nearest is %3.",
                          inQuotes(name), file, inQuotes(nearest(name, columns))),
                      "data.ignore");
}

} // namespace lathe

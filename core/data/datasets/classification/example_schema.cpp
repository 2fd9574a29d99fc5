#include "data/datasets/classification/example_schema.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"

#include <algorithm>

namespace lathe {
namespace {

using ColumnPlaces = std::vector<std::optional<std::size_t>>;

/// The indices of the table's columns that remain after `ignored` is applied.
std::vector<std::size_t> offeredColumns(const ExampleSchema& schema, const TableReader& table,
                                        const std::vector<ColumnRef>& ignored)
{
    const TableLayout& layout = table.layout();
    std::vector<bool> dropped(layout.columns.size());
    for (const ColumnRef& column : ignored) {
        if (const auto* name = std::get_if<std::string>(&column)) {
            if (const auto found = table.findColumn(*name))
                dropped[*found] = true;
        } else if (layout.header && schema.named
                       ? std::get<std::int64_t>(column) < std::ssize(dropped)
                       : dropped.size() > schema.columns.size()) {
            dropped[table.column(column)] = true;
        }
    }
    std::vector<std::size_t> offered;
    for (std::size_t i = 0; i < dropped.size(); ++i) {
        if (!dropped[i])
            offered.push_back(i);
    }
    return offered;
}

ColumnPlaces findByPosition(const ExampleSchema& schema, const TableReader& table,
                            const std::vector<std::size_t>& offered, bool needsLabel)
{
    const std::size_t width = schema.columns.size();
    const bool unlabelled = !needsLabel && schema.label && offered.size() + 1 == width;
    if (offered.size() != width && !unlabelled) {
        const Message count = countOf(std::ssize(offered), "column");
        const Message layout = table.layout().describe();
        const Message trained = quotedList(schema.columns);
        throw InputError(schema.label
                             ? msg("%1 has %2 (read as %3), but the training file had %4, the "
                                   "label among them: %5.",
                                   table.path(), count, layout, width, trained)
                             : msg("%1 has %2 (read as %3), but the training file had %4: %5.",
                                   table.path(), count, layout, width, trained));
    }
    ColumnPlaces places(width);
    for (std::size_t i = 0, next = 0; i < width; ++i) {
        if (!unlabelled || i != schema.label)
            places[i] = offered[next++];
    }
    return places;
}

ColumnPlaces findByName(const ExampleSchema& schema, const TableReader& table,
                        const std::vector<std::size_t>& offered, bool needsLabel)
{
    const std::vector<std::string>& names = table.layout().columns;
    ColumnPlaces places(schema.columns.size());
    std::vector<bool> taken(names.size());
    // Exact names come first, so that no column stands in for another that is spelled like it.
    std::multimap<std::string, std::size_t> untaken;
    for (std::size_t i = 0; i < names.size(); ++i)
        untaken.emplace(names[i], i);
    for (const bool exact : {true, false}) {
        for (std::size_t i = 0; i < places.size(); ++i) {
            const auto same = untaken.lower_bound(schema.columns[i]);
            std::optional<std::size_t> found;
            if (exact && same != untaken.end() && same->first == schema.columns[i])
                found = untaken.extract(same).mapped();
            else if (!exact && !places[i])
                found = table.findColumn(schema.columns[i]);
            if (found && !taken[*found]) {
                places[i] = found;
                taken[*found] = true;
            }
        }
    }
    std::vector<std::optional<std::size_t>> needed{needsLabel ? schema.label : std::nullopt};
    if (schema.windows)
        needed.insert(needed.end(), {schema.group, schema.time});
    for (const InputColumn& input : schema.inputs)
        needed.emplace_back(input.position);

    std::vector<std::string> lacking;
    for (const auto& column : needed) {
        if (column && !places[*column])
            lacking.push_back(schema.columns[*column]);
    }
    std::vector<std::string> added;
    for (const std::size_t i : offered) {
        if (!taken[i] && !names[i].empty() && (schema.label || lowered(names[i]) != "label"))
            added.push_back(names[i]);
    }
    if (lacking.empty() && added.empty())
        return places;
    throw InputError(sentences(
        {msg("The columns of %1 differ from the training file's.", table.path()),
         lacking.empty() ? Message() : msg("It lacks %1.", quotedList(lacking)),
         added.empty()
             ? Message()
             : msg("It has %1 as well; data.ignore leaves columns out.", quotedList(added))}));
}

Json jsonOfColumn(const ColumnRef& column)
{
    return std::visit([](const auto& value) { return Json(value); }, column);
}

} // namespace

std::string columnChoice(const ColumnRef& column)
{
    return choiceOf(jsonOfColumn(column));
}

std::string columnListChoice(const std::vector<ColumnRef>& columns)
{
    Json list = Json::array();
    std::ranges::transform(columns, std::back_inserter(list), jsonOfColumn);
    return choiceOf(list);
}

bool ExampleSchema::hasSeries() const
{
    return std::ranges::count(inputs, ColumnProfile::Kind::Series, &InputColumn::kind) > 0;
}

std::vector<std::string> ExampleSchema::inputNames() const
{
    std::vector<std::string> names(inputs.size());
    std::ranges::transform(inputs, names.begin(),
                           [&](const InputColumn& input) { return columns[input.position]; });
    return names;
}

ColumnPlaces ExampleSchema::findIn(const TableReader& table, const std::vector<ColumnRef>& ignored,
                                   bool needsLabel) const
{
    const std::vector<std::size_t> offered = offeredColumns(*this, table, ignored);
    return named && table.layout().header ? findByName(*this, table, offered, needsLabel)
                                          : findByPosition(*this, table, offered, needsLabel);
}

} // namespace lathe

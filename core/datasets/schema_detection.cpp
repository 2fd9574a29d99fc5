#include "datasets/schema_detection.h"

#include "base/strings.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

using Kind = ColumnProfile::Kind;

std::set<std::size_t> positionsOf(const TableReader& table, const std::vector<ColumnRef>& columns,
                                  const std::string& key)
{
    std::set<std::size_t> positions;
    for (const ColumnRef& column : columns)
        positions.insert(blaming(key, [&] { return table.column(column); }));
    return positions;
}

/// Finds the label, the group and the time, and gives their positions.
std::set<std::size_t> findRoles(const TableReader& table, ExampleColumns& columns, bool labelled,
                                ExampleSchema& schema)
{
    if (!columns.label && labelled)
        columns.label =
            table.referenceTo(table.findColumn("label").value_or(schema.columns.size() - 1));
    std::set<std::size_t> taken;
    const auto find = [&](const std::optional<ColumnRef>& column, const std::string& key) {
        std::optional<std::size_t> position;
        if (column)
            position = blaming(key, [&] { return table.column(*column); });
        if (position && !taken.insert(*position).second)
            throw InputError(key + " is the column " + inQuotes(schema.columns[*position]) +
                                 ", which is the label or the group already. The label is the last "
                                 "column unless data.label names one.",
                             key);
        return position;
    };
    schema.label = find(columns.label, "data.label");
    schema.group = find(columns.group, "data.group");
    schema.time = find(columns.time, "data.time");
    return taken;
}

std::optional<WindowCut> windowsOf(const ExampleColumns& columns)
{
    if (columns.window == 0 && (columns.stride > 0 || (columns.time && !columns.group)))
        throw InputError("Set data.window to the number of rows in a window. Without it, data.time "
                         "needs data.group, and each group is one sequence.",
                         "data.window");
    if (columns.window == 0 && !columns.time)
        return std::nullopt;
    return WindowCut{columns.window, columns.stride, columns.maxGap.value_or(0)};
}

/// Warns of what is odd about a column, and says whether to keep it.
bool reviewColumn(const ColumnProfile& profile, const std::string& name, const std::string& file,
                  bool chosen, std::vector<std::string>& warnings)
{
    const std::string subject = "The column " + inQuotes(name) + " of " + file;
    if (profile.isIdLike() && !chosen) {
        warnings.push_back(profile.uselessness(name, file) +
                           " It is left out, unless data.select names it.");
        return false;
    }
    if (profile.isIdLike() || profile.isConstant())
        warnings.push_back(profile.uselessness(name, file));
    else if (profile.isMixed())
        warnings.push_back(subject + " has both numbers and text, and is taken as categories.");
    else if (profile.kind() == Kind::Category && profile.distinctTexts() > maxCategories)
        warnings.push_back(subject + " has more than " + std::to_string(maxCategories) +
                           " categories; the rarer ones count as missing.");
    return true;
}

} // namespace

TableHints ExampleColumns::hints() const
{
    TableHints known = table;
    addKnownColumns(known, select);
    for (const auto& column : {label, group, time}) {
        if (column)
            addKnownColumns(known, {*column});
    }
    return known;
}

ExampleSchema detectSchema(TableReader& table, ExampleColumns& columns, bool labelled,
                           std::vector<std::string>& warnings, const Progress& progress)
{
    const TableLayout& layout = table.layout();
    ExampleSchema schema{
        .columns = layout.columns, .named = layout.header, .windows = windowsOf(columns)};
    std::set<std::size_t> excluded = findRoles(table, columns, labelled, schema);
    if (const auto own = labelled ? std::nullopt : table.findColumn("label"))
        excluded.insert(*own);
    const auto categorical = positionsOf(table, columns.categorical, "data.categorical");
    auto chosen = positionsOf(table, columns.select, "data.select");
    if (schema.label && chosen.contains(*schema.label))
        throw InputError("data.select has the label column, " +
                             inQuotes(schema.columns[*schema.label]) +
                             ". Take it out, or set data.label.",
                         "data.select");
    chosen.insert(categorical.begin(), categorical.end());
    for (const ColumnRef& column : columns.ignore) { // it may be one that only another file has
        const auto* name = std::get_if<std::string>(&column);
        if (name == nullptr || table.findColumn(*name))
            excluded.insert(blaming("data.ignore", [&] { return table.column(column); }));
        else
            warnings.push_back("data.ignore has " + inQuotes(*name) + ", which is no column of " +
                               table.path().filename().string() + ".");
    }

    std::vector<std::pair<std::size_t, ColumnProfile>> profiles;
    for (std::size_t i = 0; i < schema.columns.size(); ++i) {
        const bool savedIndex = i == 0 && schema.columns[0].empty();
        if (!excluded.contains(i) &&
            (chosen.contains(i) || (columns.select.empty() && !savedIndex)))
            profiles.emplace_back(
                i, ColumnProfile(schema.columns[i], layout.decimal, categorical.contains(i)));
    }
    std::int64_t rows = 0;
    for (Record row; table.next(row); ++rows) {
        if (rows % 4096 == 0)
            progress.report({"Reading the data", rows});
        for (auto& [position, profile] : profiles)
            profile.add(row.cells[position]);
    }

    columns.select.clear();
    columns.categorical.clear();
    for (const auto& [position, profile] : profiles) {
        if (rows > 1 && !reviewColumn(profile, schema.columns[position], table.path().filename(),
                                      chosen.contains(position), warnings))
            continue;
        InputColumn& input = schema.inputs.emplace_back(InputColumn{position, profile.kind()});
        columns.select.push_back(table.referenceTo(position));
        if (input.kind == Kind::Category) {
            input.categories = profile.categories(maxCategories);
            columns.categorical.push_back(columns.select.back());
        }
    }
    if (schema.inputs.empty())
        throw InputError(table.path().string() +
                         " has no column of numbers or categories to learn from (read as " +
                         layout.describe() + ").");
    if (schema.windows && schema.hasSeries())
        throw InputError("The rows of " + table.path().string() +
                             " are series already, so data.window and data.time do not apply.",
                         columns.time ? "data.time" : "data.window");
    if (std::ranges::none_of(profiles, [&](const auto& each) {
            return each.second.isMixed() && each.second.kind() == Kind::Category &&
                   (!each.second.isIdLike() || chosen.contains(each.first));
        }))
        return schema;
    // The numbers of such a column were not all counted; now it is known to be categorical.
    TableReader again(table.path(), columns.hints());
    std::vector<std::string> repeated;
    return detectSchema(again, columns, labelled, repeated, progress);
}

} // namespace lathe

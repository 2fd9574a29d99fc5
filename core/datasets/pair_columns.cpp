#include "datasets/pair_columns.h"

#include "base/error.h"
#include "base/strings.h"
#include "datasets/record_text.h"
#include "tables/cells.h"

#include <algorithm>

namespace lathe {
namespace {

/// All but `taken`, and but a nameless first column, which is how pandas saves its index.
std::vector<std::size_t> otherColumns(const TableReader& table,
                                      const std::optional<ColumnRef>& taken)
{
    const std::vector<std::string>& names = table.layout().columns;
    std::vector<std::size_t> indices;
    for (std::size_t i = names[0].empty() ? 1 : 0; i < names.size(); ++i) {
        if (!taken || i != table.column(*taken))
            indices.push_back(i);
    }
    return indices;
}

std::optional<ColumnRef> detectLabel(const TableReader& pairs, Labels labels,
                                     const PairColumns& columns)
{
    if (const auto named = pairs.findColumn("label"))
        return pairs.referenceTo(*named);
    const std::size_t width = pairs.layout().columns.size();
    if (labels == Labels::Ignored)
        return width == 3 && !pairs.layout().header ? std::optional<ColumnRef>(2) : std::nullopt;
    if (width >= 3)
        return pairs.referenceTo(width - 1);
    throw InputError(
        pairs.path().string() + " has no label column (read as " + pairs.layout().describe() +
            "). Training needs matches, labelled 1, and pairs that do not match, labelled 0." +
            (columns.joinsTables() ? " A list of matching ids alone is not enough." : ""),
        "data.label");
}

using Sides = std::pair<std::vector<ColumnRef>, std::vector<ColumnRef>>;

/// Pairs up columns such as name_a and name_b; `ids` picks the id columns or all the others.
Sides detectSides(const TableReader& pairs, const std::optional<ColumnRef>& label, bool ids)
{
    const std::vector<std::string>& names = pairs.layout().columns;
    const std::vector<std::size_t> candidates = otherColumns(pairs, label);
    Sides sides;
    for (const std::size_t i : candidates) {
        const SidedName left = parseSidedName(names[i]);
        if (left.side != SidedName::Side::Left || (left.field == "id") != ids)
            continue;
        for (const std::size_t j : candidates) {
            const SidedName right = parseSidedName(names[j]);
            if (right.side == SidedName::Side::Right && right.field == left.field) {
                sides.first.push_back(pairs.referenceTo(i));
                sides.second.push_back(pairs.referenceTo(j));
            }
        }
    }
    if (!sides.first.empty())
        return sides;
    const bool onlyIds =
        !ids && !candidates.empty() && parseSidedName(names[candidates[0]]).field == "id";
    if (candidates.size() == 2 && !onlyIds)
        return {{pairs.referenceTo(candidates[0])}, {pairs.referenceTo(candidates[1])}};
    if (candidates.size() == 2)
        throw InputError(pairs.path().string() + " holds ids, not text. Name the tables that they "
                                                 "point into as data.left_table and "
                                                 "data.right_table.",
                         "data.left_table");
    throw InputError("Cannot tell which columns of " + pairs.path().string() +
                         " are the two sides (read as " + pairs.layout().describe() + ": " +
                         inQuotes(joined(names, ", ")) + "). Set " +
                         (ids ? "data.left_id and data.right_id." : "data.left and data.right."),
                     ids ? "data.left_id" : "data.left");
}

/// For each of `wanted`, the column of that name in `table`; else one of `offered` that no name
/// took, in their order.
std::vector<ColumnRef> counterparts(std::vector<ColumnRef> wanted,
                                    const std::vector<ColumnRef>& offered, const TableReader& table)
{
    std::vector<ColumnRef> spare = offered;
    std::vector<ColumnRef*> open;
    for (ColumnRef& reference : wanted) {
        const auto* name = std::get_if<std::string>(&reference);
        if (name != nullptr && !table.findColumn(*name))
            open.push_back(&reference);
        else
            std::erase(spare, table.referenceTo(table.column(reference)));
    }
    if (!open.empty() && open.size() != spare.size())
        throw InputError("Cannot tell which column of " + table.path().string() + " goes with " +
                             inQuotes(std::get<std::string>(*open[0])) +
                             ". Set data.left and data.right.",
                         "data.right");
    for (std::size_t i = 0; i < open.size(); ++i)
        *open[i] = spare[i];
    return wanted;
}

void resolveJoin(PairColumns& columns, const TableReader& pairs, const TableReader& leftTable,
                 const TableReader& rightTable)
{
    if (!columns.leftId || !columns.rightId) {
        const Sides ids = detectSides(pairs, columns.label, true);
        columns.leftId = columns.leftId.value_or(ids.first[0]);
        columns.rightId = columns.rightId.value_or(ids.second[0]);
    }
    if (!columns.tableId)
        columns.tableId = leftTable.findColumn("id") && rightTable.findColumn("id")
                              ? ColumnRef("id")
                              : ColumnRef(0);
    const auto allOf = [&](const TableReader& table) {
        std::vector<ColumnRef> references;
        for (const std::size_t i :
             blaming("data.table_id", [&] { return otherColumns(table, columns.tableId); }))
            references.push_back(table.referenceTo(i));
        return references;
    };
    if (columns.left.empty())
        columns.left = columns.right.empty() ? allOf(leftTable) : columns.right;
    if (columns.right.empty())
        columns.right = counterparts(columns.left, allOf(rightTable), rightTable);
}

/// One name for both sides, so that swapping them in training changes only their order.
std::string fieldName(const std::string& left, const std::string& right)
{
    return columnKey(left) == columnKey(right) ? columnKey(left) : parseSidedName(left).field;
}

} // namespace

TableHints PairColumns::pairFileHints() const
{
    TableHints hints = table;
    std::vector<ColumnRef> named = joinsTables() ? std::vector<ColumnRef>() : left;
    for (const auto& reference : {label, leftId, rightId}) {
        if (reference)
            named.push_back(*reference);
    }
    addKnownColumns(hints, named);
    return hints;
}

PairColumns resolveColumns(PairColumns columns, Labels labels, const TableReader& pairs,
                           const TableReader& leftTable, const TableReader& rightTable)
{
    if (!columns.label)
        columns.label = detectLabel(pairs, labels, columns);
    if (columns.label)
        blaming("data.label", [&] { pairs.column(*columns.label); });
    if (columns.joinsTables())
        resolveJoin(columns, pairs, leftTable, rightTable);
    else if (columns.left.empty() && columns.right.empty())
        std::tie(columns.left, columns.right) = detectSides(pairs, columns.label, false);

    const std::size_t count = columns.left.size();
    if (count != columns.right.size() || count == 0)
        throw InputError("data.left and data.right must name as many columns as each other, but "
                         "they name " +
                             std::to_string(count) + " and " +
                             std::to_string(columns.right.size()) + ".",
                         count < columns.right.size() ? "data.left" : "data.right");
    if (!columns.fields.empty() && columns.fields.size() != count)
        throw InputError("data.fields must have one name for each column of data.left.",
                         "data.fields");

    const bool nameFields = columns.fields.empty() && count > 1;
    for (std::size_t i = 0; i < count; ++i) {
        const auto left = blaming("data.left", [&] { return leftTable.column(columns.left[i]); });
        const auto right =
            blaming("data.right", [&] { return rightTable.column(columns.right[i]); });
        if (labels == Labels::Required && !columns.joinsTables() &&
            (pairs.column(*columns.label) == left || pairs.column(*columns.label) == right))
            throw InputError("The label column of " + pairs.path().string() +
                                 " is also part of a record. Set data.label to the right column.",
                             "data.label");
        if (nameFields)
            columns.fields.push_back(leftTable.layout().header
                                         ? fieldName(leftTable.layout().columns[left],
                                                     rightTable.layout().columns[right])
                                         : std::to_string(i + 1));
    }
    return columns;
}

} // namespace lathe

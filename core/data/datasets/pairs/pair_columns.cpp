#include "data/datasets/pairs/pair_columns.h"

#include "base/error.h"
#include "base/strings.h"
#include "data/datasets/pairs/pair_fields.h"
#include "data/datasets/pairs/pair_names.h"
#include "data/datasets/pairs/pair_sides.h"
#include "data/datasets/pairs/pair_tables.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

bool holdsFlags(const SampledColumn* column)
{
    return column->kind == SampledColumn::Kind::Flags;
}

SampledColumns pointersTo(const std::vector<SampledColumn>& columns)
{
    SampledColumns pointers(columns.size());
    std::ranges::transform(columns, pointers.begin(), [](const auto& each) { return &each; });
    return pointers;
}

/// The columns that could be the label: all but the records' columns, ids and indices.
SampledColumns possibleLabels(const PairColumns& columns, const TableReader& pairs,
                              const std::vector<SampledColumn>& all)
{
    SampledColumns open = pointersTo(all);
    const auto exclude = [&](const char* key, const ColumnRef& column) {
        open[blaming(key, [&] { return pairs.column(column); })] = nullptr;
    };
    for (const Partners& each : pairWithinFile(open).all()) {
        exclude("data.left", each.left->ref);
        exclude("data.right", each.right->ref);
    }
    if (columns.joinsTables()) {
        if (columns.leftId)
            exclude("data.left_id", *columns.leftId);
        if (columns.rightId)
            exclude("data.right_id", *columns.rightId);
    } else {
        for (const ColumnRef& column : columns.left)
            exclude("data.left", column);
        for (const ColumnRef& column : columns.right)
            exclude("data.right", column);
    }
    std::erase_if(open, [](const SampledColumn* column) {
        return column == nullptr || column->isIndex || keyHintOf(column->name) == KeyHint::Key;
    });
    return open;
}

ColumnRef detectLabel(const PairColumns& columns, const TableReader& pairs,
                      const std::vector<SampledColumn>& all)
{
    const auto named = pairs.findColumn("label");
    const SampledColumn* last = &all.back();
    if (named && holdsFlags(&all[*named]))
        return all[*named].ref;
    if (!pairs.layout().header && all.size() == 3 && holdsFlags(last))
        return last->ref;
    const SampledColumns open = possibleLabels(columns, pairs, all);
    SampledColumns flags;
    std::ranges::copy_if(open, std::back_inserter(flags), holdsFlags);
    if (flags.empty()) {
        if (named || (all.size() >= 3 && !open.empty() && open.back() == last))
            return named ? all[*named].ref : last->ref; // reading will report its first bad cell
        throw InputError(
            sentences({msg("%1 has no label column (read as %2). Training needs matches, labelled "
                           "1, and pairs that do not match, labelled 0.",
                           pairs.path(), pairs.layout().describe()),
                       columns.joinsTables() ? msg("A list of matching ids alone is not enough.")
                                             : Message()}),
            "data.label");
    }
    const auto isNamedSo = [](const SampledColumn* each) { return isMatchLabelName(each->name); };
    std::stable_partition(flags.begin(), flags.end(), isNamedSo);
    // The real label may use other words, such as "same" and "different". If another column could
    // be that, ask rather than train on the only yes/no column.
    const bool hasRival = std::ranges::any_of(open, [&](const SampledColumn* each) {
        const std::set<std::string_view> values(each->cells.begin(), each->cells.end());
        return each != flags[0] && values.size() <= 3 && each->cells.size() >= 10 &&
               (isNamedSo(each) || (each == last && values.size() > 1));
    });
    if (flags.size() == 1 && (isNamedSo(flags[0]) || !hasRival))
        return flags[0]->ref;
    std::vector<std::string> choices;
    for (const SampledColumn* column : flags)
        offerChoice(choices, choiceOfColumn(column->ref));
    throw InputError(msg("Cannot tell which column of %1 is the label. These hold 1 and 0, or yes "
                         "and no: %2. Set data.label.",
                         pairs.path(), titlesOf(flags)),
                     "data.label", choices);
}

/// Detects the label column of a file to score, only so that it is not taken for a record's column.
std::optional<ColumnRef> detectUnusedLabel(const TableReader& pairs,
                                           const std::vector<SampledColumn>& all)
{
    if (const auto named = pairs.findColumn("label"))
        return all[*named].ref;
    if (!pairs.layout().header && all.size() == 3 && holdsFlags(&all.back()))
        return all.back().ref;
    return std::nullopt;
}

void requireLabelApart(const PairColumns& columns, const TableReader& pairs)
{
    const std::size_t label = pairs.column(*columns.label);
    const auto isLabel = [&](const ColumnRef& column) { return pairs.column(column) == label; };
    if (std::ranges::any_of(columns.left, isLabel) || std::ranges::any_of(columns.right, isLabel))
        throw InputError(msg("The label column of %1 is also part of a record. Set data.label to "
                             "the right column.",
                             pairs.path()),
                         "data.label");
}

} // namespace

TableHints PairColumns::pairFileHints() const
{
    TableHints hints = table;
    if (!joinsTables()) {
        addKnownColumns(hints, left);
        addKnownColumns(hints, right);
    }
    for (const auto& reference : {label, leftId, rightId}) {
        if (reference)
            addKnownColumns(hints, {*reference});
    }
    return hints;
}

PairColumns resolveColumns(PairColumns columns, Labels labels, const PairColumns* trained,
                           const TableReader& pairs, const std::vector<Record>& first,
                           ColumnRemarks& remarks)
{
    std::vector<const Record*> rows(first.size());
    std::ranges::transform(first, rows.begin(), [](const Record& row) { return &row; });
    const std::vector<SampledColumn> all = sampleColumns(pairs, rows);
    if (!columns.label)
        columns.label = labels == Labels::Required ? detectLabel(columns, pairs, all)
                                                   : detectUnusedLabel(pairs, all);
    const SampledColumn* label =
        columns.label ? &all[blaming("data.label", [&] { return pairs.column(*columns.label); })]
                      : nullptr;
    SampledColumns others = pointersTo(all);
    std::erase(others, label);

    const auto choose = [&](const RecordColumns& offer) {
        const std::vector<Partners> chosen = chooseSides(
            columns, offer, labels == Labels::Required ? label : nullptr, trained, remarks);
        nameFields(columns, chosen, offer, trained, remarks);
    };
    if (!columns.joinsTables()) {
        choose({{pairs, all}, {pairs, all}, pairWithinFile(others)});
        if (labels == Labels::Required)
            requireLabelApart(columns, pairs);
        return columns;
    }
    resolveIds(columns, pairs, others, trained);
    const bool needsCells = columns.left.empty() || columns.right.empty();
    const auto sampleOf = [&](TableSide side, const ColumnRef& id) {
        const char* key = side == TableSide::Left ? "data.left_id" : "data.right_id";
        const SampledColumn& ids = all[blaming(key, [&] { return pairs.column(id); })];
        return SampledTable(columns, side,
                            std::span(ids.cells).first(needsCells ? ids.cells.size() : 0));
    };
    const SampledTable left = sampleOf(TableSide::Left, *columns.leftId);
    const SampledTable right = sampleOf(TableSide::Right, *columns.rightId);
    choose({{left.table, left.columns},
            {right.table, right.columns},
            pairAcrossTables(pointersTo(left.columns), pointersTo(right.columns))});
    return columns;
}

} // namespace lathe

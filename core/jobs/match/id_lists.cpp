#include "jobs/match/id_lists.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/pairs/pair_names.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"
#include "linkage/records/disjoint_sets.h"
#include "linkage/search/candidate_pairs.h"

#include <unordered_set>

namespace lathe {
namespace {

/// Ids look like column names, so the first row is a header if none of its cells is a known id or
/// an answer.
SavedTable readIdList(const Path& file, TableHints hints, const RecordIds& ids,
                      const Progress& progress)
{
    const TablePreview preview = previewTable(file, hints, 1);
    const TableLayout& layout = preview.layout;
    const bool mayLackHeader =
        layout.format == TableFormat::Delimited || layout.format == TableFormat::Workbook;
    if (mayLackHeader && layout.indexColumns.empty() && (layout.header || !preview.rows.empty())) {
        const bool isData = std::ranges::any_of(
            layout.header ? layout.columns : preview.rows.front(), [&](const std::string& cell) {
                return ids.find(0, cell) || ids.find(1, cell) || isNumber(trimmed(cell));
            });
        hints.header = isData ? "no" : "yes";
    }
    return {file, hints, progress};
}

/// Which columns of a list of pairs hold what.
struct PairListColumns {
    std::array<const SavedColumn*, 2> ids{};
    const SavedColumn* label = nullptr;
};

std::size_t knownIds(const SavedColumn& column, const RecordIds& ids, std::size_t side)
{
    std::size_t known = 0;
    for (std::size_t cell = 0; cell < column.cells.size(); ++cell)
        known += ids.find(side, column.cells[cell]) ? 1 : 0;
    return known;
}

std::vector<const SavedColumn*> columnsBesideIndex(const SavedTable& table)
{
    std::vector<const SavedColumn*> columns;
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        if (!table.reader().layout().isIndex(column))
            columns.push_back(&table.columns()[column]);
    }
    if (columns.size() < 2)
        throw InputError(msg("%1 has only one column (read as %2), but each row needs two ids.",
                             table.reader().path(), table.reader().layout().describe()));
    return columns;
}

PairListColumns pairListColumns(const SavedTable& table, const RecordIds& ids)
{
    std::vector<const SavedColumn*> rest = columnsBesideIndex(table);
    const auto take = [&](const auto& isIt) {
        const auto found = std::ranges::find_if(rest, isIt, &SavedColumn::name);
        const SavedColumn* column = found == rest.end() ? nullptr : *found;
        std::erase(rest, column);
        return column;
    };
    PairListColumns columns;
    if (rest.size() > 2)
        columns.label = take([](const std::string& name) { return columnKey(name) == "label"; });
    if (rest.size() > 2 && columns.label == nullptr)
        columns.label = take(isMatchLabelName);
    for (const std::size_t side : {0, 1})
        columns.ids[side] = take([&](const std::string& name) {
            const SidedName parsed = parseSidedName(name);
            return parsed.field == "id" &&
                   parsed.side == (side == 0 ? SidedName::Side::Left : SidedName::Side::Right);
        });
    for (const SavedColumn*& column : columns.ids) {
        if (column == nullptr)
            column = take([](const std::string&) { return true; });
    }
    if (columns.label == nullptr && rest.size() == 1)
        columns.label = rest.front();
    if (columns.label == nullptr && !rest.empty())
        throw InputError(
            msg("Cannot tell which column of %1 says whether a pair matches. Call it label.",
                table.reader().path()));
    const auto known = [&](std::size_t first) {
        return knownIds(*columns.ids[first], ids, 0) + knownIds(*columns.ids[1 - first], ids, 1);
    };
    // The right table's ids may stand first. Numbered ids fit both ways, but for the largest ones.
    const std::size_t all = columns.ids[0]->cells.size() + columns.ids[1]->cells.size();
    if (known(1) == all && known(0) * 10 < all * 9)
        std::swap(columns.ids[0], columns.ids[1]);
    return columns;
}

RecordIndex recordAt(const SavedTable& table, std::size_t row, const SavedColumn& column,
                     const RecordIds& ids, std::size_t side)
{
    if (const auto record = ids.find(side, column[row]))
        return *record;
    throw InputError(msg("%1: %2.", table.placeOf(row), ids.unknown(side, column[row])));
}

/// The labels of a list of pairs, and the row of each.
std::pair<LabelFile, std::vector<std::size_t>> labelsOfRows(const SavedTable& table,
                                                            const RecordIds& ids)
{
    const PairListColumns columns = pairListColumns(table, ids);
    LabelFile file{.hasAnswers = columns.label != nullptr, .layout = table.reader().layout()};
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const RecordIndex left = recordAt(table, row, *columns.ids[0], ids, 0);
        const RecordIndex right = recordAt(table, row, *columns.ids[1], ids, 1);
        const std::string_view cell = file.hasAnswers ? trimmed((*columns.label)[row]) : "1";
        const std::optional<bool> answer = parseFlag(cell);
        if (!answer && !isMissing(cell))
            throw InputError(
                msg("%1: the label %2 in column %3 is not 1 or 0, yes or no, true or false.",
                    table.placeOf(row), inQuotes(cell), inQuotes(columns.label->name)));
        if (left == right && answer == false)
            throw InputError(msg("%1 says that the record %2 is not a match of itself.",
                                 table.placeOf(row), inQuotes(ids[left])));
        file.blank += answer ? 0 : 1;
        if (answer && left != right) {
            file.labels.push_back({RecordPair::of(left, right), *answer});
            rows.push_back(row);
        }
    }
    return {std::move(file), std::move(rows)};
}

/// For one table: the columns of an id and of its cluster, or nothing if the file lists pairs.
std::optional<std::array<const SavedColumn*, 2>> clusterColumns(const SavedTable& table,
                                                                const RecordIds& ids)
{
    const std::vector<const SavedColumn*> columns = columnsBesideIndex(table);
    const auto named = std::ranges::find_if(columns, [](const SavedColumn* column) {
        return std::ranges::any_of(wordsOfColumn(column->name), [](const std::string& word) {
            return word == "cluster" || word == "entity" || word == "group";
        });
    });
    const auto firstBut = [&](const SavedColumn* other) {
        return columns[columns[0] == other ? 1 : 0];
    };
    if (named != columns.end() && parseSidedName((*named)->name).side == SidedName::Side::None) {
        const auto id = table.reader().findColumn("id");
        return std::array{id ? &table.columns()[*id] : firstBut(*named), *named};
    }
    // Clusters may be numbered as records are. A list of pairs repeats first ids, or leaves some
    // out.
    const bool listsEachOnce = columns[0]->cells.size() == table.size();
    if (columns.size() == 2 && listsEachOnce && parseSidedName(columns[1]->name).field != "id" &&
        (table.size() == ids.size() || knownIds(*columns[1], ids, 1) < columns[1]->cells.size()))
        return std::array{columns[0], columns[1]};
    return std::nullopt;
}

} // namespace

Message describeContradiction(const Contradiction& found, RecordPair pair, const RecordIds& ids,
                              const Message& other)
{
    const std::string left = inQuotes(ids[pair.left]);
    const std::string right = inQuotes(ids[pair.right]);
    if (found.kind == Contradiction::Kind::BothAnswers)
        return msg("The label of %1 and %2 contradicts the one at %3.", left, right, other);
    if (found.kind == Contradiction::Kind::Chain)
        return msg(
            "The label that %1 and %2 differ contradicts other labels, which join them through a "
            "chain of matches.",
            left, right);
    return msg(
        "The match of %1 and %2 contradicts matching.relation, as %3 gives one of them another "
        "match.",
        left, right, other);
}

LabelFile readLabels(const Path& file, const TableHints& hints, const RecordIds& ids,
                     Relation relation, const Progress& progress)
{
    const SavedTable table = readIdList(file, hints, ids, progress);
    auto [read, rows] = labelsOfRows(table, ids);
    if (const auto found = findContradiction(read.labels, ids.size(), ids.isOneTable(), relation))
        throw InputError(msg("%1: %2", table.placeOf(rows[found->label]),
                             describeContradiction(*found, read.labels[found->label].pair, ids,
                                                   table.placeOf(rows[found->other]))));
    std::unordered_set<std::uint64_t> seen;
    std::erase_if(read.labels,
                  [&](const PairLabel& label) { return !seen.insert(label.pair.key()).second; });
    return std::move(read);
}

bool MatchTruth::holds(RecordPair pair) const
{
    return entityOf.empty() ? std::binary_search(pairs.begin(), pairs.end(), pair)
                            : entityOf[pair.left] == entityOf[pair.right];
}

MatchTruth readTruth(const Path& file, const TableHints& hints, const RecordIds& ids,
                     const Progress& progress)
{
    const SavedTable table = readIdList(file, hints, ids, progress);
    MatchTruth truth{.layout = table.reader().layout()};
    if (const auto columns = ids.isOneTable() ? clusterColumns(table, ids) : std::nullopt) {
        TextPool clusters;
        std::vector<RecordIndex> firstMembers;
        std::vector<std::optional<std::size_t>> rowOf(ids.size());
        truth.entityOf = DisjointSets(ids.size()).roots();
        for (std::size_t row = 0; row < table.size(); ++row) {
            const RecordIndex record = recordAt(table, row, *(*columns)[0], ids, 0);
            if (const auto first = std::exchange(rowOf[record], row))
                throw InputError(msg("%1: the id %2 has a cluster already, at %3.",
                                     table.placeOf(row), inQuotes(ids[record]),
                                     table.placeOf(*first)));
            const std::string_view cluster = trimmed((*(*columns)[1])[row]);
            if (isMissing(cluster))
                continue;
            if (clusters.add(cluster) == firstMembers.size())
                firstMembers.push_back(record);
            truth.entityOf[record] = firstMembers[clusters.add(cluster)];
        }
        return truth;
    }
    for (const auto& [pair, isMatch] : labelsOfRows(table, ids).first.labels) {
        if (isMatch)
            truth.pairs.push_back(pair);
    }
    sortPairs(truth.pairs);
    if (ids.isOneTable()) {
        DisjointSets entities(ids.size());
        for (const RecordPair& pair : std::exchange(truth.pairs, {}))
            entities.unite(pair.left, pair.right);
        truth.entityOf = entities.roots();
    }
    return truth;
}

} // namespace lathe

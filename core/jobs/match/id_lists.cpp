#include "jobs/match/id_lists.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "jobs/match/id_list_columns.h"
#include "linkage/records/disjoint_sets.h"
#include "linkage/search/candidate_pairs.h"

#include <unordered_set>

namespace lathe {
namespace {

RecordIndex recordAt(const SavedTable& table, std::size_t row, const SavedColumn& column,
                     const RecordIds& ids, std::size_t side)
{
    if (const auto record = ids.find(side, column[row]))
        return *record;
    throw InputError(msg("%1: %2.", table.placeOf(row), ids.unknown(side, column[row])));
}

/// The labels of a list of pairs, and the row of each.
std::pair<LabelFile, std::vector<std::size_t>>
labelsOfRows(const SavedTable& table, const PairListColumns& columns, const RecordIds& ids)
{
    const std::string name = table.reader().path().filename();
    const bool hasAnswers = columns.label != nullptr;
    LabelFile file{.layout = table.reader().layout()};
    if (columns.isSwapped)
        file.remarks.notes.push_back(msg("%1 has the right table's ids first.", name));
    std::int64_t blank = 0;
    std::vector<std::size_t> rows;
    for (std::size_t row = 0; row < table.size(); ++row) {
        const RecordIndex left = recordAt(table, row, *columns.ids[0], ids, 0);
        if (ids.isOneTable() && !hasAnswers && trimmed((*columns.ids[1])[row]).empty())
            continue; // an original, in a list of what each record is a duplicate of
        const RecordIndex right = recordAt(table, row, *columns.ids[1], ids, 1);
        const std::string_view cell = hasAnswers ? trimmed((*columns.label)[row]) : "1";
        const std::optional<bool> answer = parseFlag(cell);
        if (!answer && !isMissing(cell))
            throw InputError(
                msg("%1: the label %2 in column %3 is not 1 or 0, yes or no, true or false.",
                    table.placeOf(row), inQuotes(cell), inQuotes(columns.label->name)));
        if (left == right && answer == false)
            throw InputError(msg("%1 says that the record %2 is not a match of itself.",
                                 table.placeOf(row), inQuotes(ids[left])));
        blank += answer ? 0 : 1;
        if (answer && left != right) {
            file.labels.push_back({RecordPair::of(left, right), *answer});
            rows.push_back(row);
        }
    }
    if (blank > 0)
        file.remarks.warnings.push_back(msg("%1 has %2 without a label, which count for nothing.",
                                            name, countOf(blank, "row")));
    return {std::move(file), std::move(rows)};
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
    if (ids.isOneTable() && table.size() > 0 && clusterColumns(table, ids))
        throw InputError(
            msg("%1 gives each record a cluster, but labels are pairs: two ids, and 1 or 0. Known "
                "clusters can measure the result, as data.truth.",
                file));
    const PairListColumns columns = pairListColumns(table, ids, ListUse::Labels);
    auto [read, rows] = labelsOfRows(table, columns, ids);
    if (columns.label == nullptr)
        read.remarks.notes.push_back(
            msg("%1 has no label column, so each of its pairs is a match.", file.filename()));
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

bool MatchTruth::hasPairs() const
{
    for (RecordIndex record = 0; record < entityOf.size(); ++record) {
        if (entityOf[record] != record)
            return true;
    }
    return !pairs.empty();
}

MatchTruth readTruth(const Path& file, const TableHints& hints, const RecordIds& ids,
                     const Progress& progress)
{
    const SavedTable table = readIdList(file, hints, ids, progress);
    MatchTruth truth{.layout = table.reader().layout()};
    if (const auto columns = ids.isOneTable() ? clusterColumns(table, ids) : std::nullopt) {
        truth.clusterColumn = columns->cluster->name;
        TextPool clusters;
        std::vector<RecordIndex> firstMembers;
        std::vector<std::optional<std::size_t>> rowOf(ids.size());
        truth.entityOf = DisjointSets(ids.size()).roots();
        for (std::size_t row = 0; row < table.size(); ++row) {
            const RecordIndex record = recordAt(table, row, *columns->id, ids, 0);
            if (const auto first = std::exchange(rowOf[record], row))
                throw InputError(msg("%1: the id %2 has a cluster already, at %3.",
                                     table.placeOf(row), inQuotes(ids[record]),
                                     table.placeOf(*first)));
            const std::string_view cluster = trimmed((*columns->cluster)[row]);
            if (isMissing(cluster) || cluster == "-1") // scikit-learn's mark for no cluster
                continue;
            if (clusters.add(cluster) == firstMembers.size())
                firstMembers.push_back(record);
            truth.entityOf[record] = firstMembers[clusters.add(cluster)];
        }
        return truth;
    }
    const LabelFile listed =
        labelsOfRows(table, pairListColumns(table, ids, ListUse::Truth), ids).first;
    truth.remarks = listed.remarks;
    for (const auto& [pair, isMatch] : listed.labels) {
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

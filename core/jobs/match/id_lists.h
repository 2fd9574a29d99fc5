#pragma once

#include "data/datasets/pairs/pair_columns.h"
#include "jobs/match/record_ids.h"
#include "linkage/decisions/contradictions.h"

// Files that name records by their ids: labels, and the truth.
namespace lathe {

struct LabelFile {
    std::vector<PairLabel> labels; ///< in the file's order, without repeats
    ColumnRemarks remarks;
    TableLayout layout;
};

/// Throws InputError, with the row, for an unknown id, a label that is neither yes nor no, and
/// labels that contradict each other or `relation`.
LabelFile readLabels(const Path& file, const TableHints& hints, const RecordIds& ids,
                     Relation relation, const Progress& progress);

/// What is wrong with a label, as a sentence. `other` says where Contradiction::other is.
Message describeContradiction(const Contradiction& found, RecordPair pair, const RecordIds& ids,
                              const Message& other);

/// Every true match.
struct MatchTruth {
    std::vector<RecordPair> pairs;       ///< for two tables; sorted
    std::vector<std::uint32_t> entityOf; ///< for one table; by record
    std::string clusterColumn;           ///< its name, if the file has one
    ColumnRemarks remarks;
    TableLayout layout;

    bool holds(RecordPair pair) const;
    bool hasPairs() const;
};

/// Reads pairs of ids or, for one table, ids with their clusters.
MatchTruth readTruth(const Path& file, const TableHints& hints, const RecordIds& ids,
                     const Progress& progress);

} // namespace lathe

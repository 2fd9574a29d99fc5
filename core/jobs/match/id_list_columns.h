#pragma once

#include "jobs/match/record_ids.h"

#include <array>

// How a file that names records by their ids is laid out.
namespace lathe {

/// Ids look like column names, so the first row is taken for a header only if none of its cells is
/// a known id or a number. Throws InputError if it may be either.
SavedTable readIdList(const Path& file, TableHints hints, const RecordIds& ids,
                      const Progress& progress);

/// Which columns of a list of pairs hold what.
struct PairListColumns {
    std::array<const SavedColumn*, 2> ids{}; ///< of the left table, and of the right
    const SavedColumn* label = nullptr;
    bool isSwapped = false; ///< the right table's ids stand first
};

/// Beside the truth, a column is a label only by its name or its cells. Beside labels, the only
/// other column always is, so that a bad answer is reported.
enum class ListUse { Labels, Truth };

/// Goes by the columns' names, then by where their ids are found, and then by their order.
PairListColumns pairListColumns(const SavedTable& table, const RecordIds& ids, ListUse use);

struct ClusterColumns {
    const SavedColumn* id = nullptr;
    const SavedColumn* cluster = nullptr;
};

/// For one table: the columns of a list of records with their clusters. Nothing for a list of
/// pairs.
std::optional<ClusterColumns> clusterColumns(const SavedTable& table, const RecordIds& ids);

} // namespace lathe

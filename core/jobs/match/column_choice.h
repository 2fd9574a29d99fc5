#pragma once

#include "jobs/match/saved_table.h"
#include "options/check_report.h"

namespace lathe {

inline constexpr std::size_t maxComparedColumns = 64;

/// A table of records, and what its columns are for.
struct MatchedTable {
    SavedTable saved;
    std::optional<std::size_t> idColumn;
    std::vector<std::size_t> compared;
};

/// Fills in `compared` of one table or two from `left` and `right`. If those are empty, it takes
/// the columns that are no keys, and pairs them by their names or else by their contents. Throws
/// InputError if there is nothing to compare.
void chooseColumns(std::vector<MatchedTable>& tables, const std::vector<ColumnRef>& left,
                   const std::vector<ColumnRef>& right, CheckReport& report);

} // namespace lathe

#pragma once

#include "data/tables/table_layout.h"

#include <deque>

namespace lathe {

/// A split, reduced to what auditSplits() needs to compare its rows.
struct AuditedSplit {
    /// 16 bytes, since there may be tens of millions.
    struct Row {
        std::uint64_t input = 0;  ///< a hash that ignores the order of a pair's sides
        bool swapped : 1 = false; ///< which of the two orders this row has
        std::int32_t label : 25 = 0;
        std::int64_t line : 38 = 0;
    };

    std::string name; ///< such as "train"
    Path file;
    TableLayout layout;
    std::deque<Row> rows;

    /// A row's file and line, such as "train.csv, line 3".
    Message placeOf(const Row& row) const;
    std::vector<std::int64_t> classCounts(std::size_t classes) const;
};

/// Returns warnings about classes that a split lacks, duplicate rows, rows that leak between
/// splits, and inputs with two labels. splits[0] must be the training split.
std::vector<Message> auditSplits(const std::vector<AuditedSplit>& splits,
                                 const std::vector<std::string>& classes);

} // namespace lathe

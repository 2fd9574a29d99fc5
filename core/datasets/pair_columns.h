#pragma once

#include "tables/table_reader.h"

namespace lathe {

/// Where a table keeps its pairs. Whatever is left empty is detected.
struct PairColumns {
    std::vector<ColumnRef> left; ///< in the pair file, or in leftTable when there is one
    std::vector<ColumnRef> right;
    std::vector<std::string> fields; ///< what the record text calls those columns
    std::optional<ColumnRef> label;

    Path leftTable; ///< with rightTable: the pair file holds ids of their rows
    Path rightTable;
    std::optional<ColumnRef> leftId; ///< in the pair file
    std::optional<ColumnRef> rightId;
    std::optional<ColumnRef> tableId; ///< in both tables

    TableHints table; ///< for the pair files; its encoding holds for the two tables too

    bool joinsTables() const { return !leftTable.empty() || !rightTable.empty(); }
    TableHints pairFileHints() const;
};

/// Whether the pair file must have labels.
enum class Labels { Required, Ignored };

/// Fills in what was left to detect, from the tables' headers. For pairs in one file, pass that
/// file three times.
PairColumns resolveColumns(PairColumns columns, Labels labels, const TableReader& pairs,
                           const TableReader& leftTable, const TableReader& rightTable);

} // namespace lathe

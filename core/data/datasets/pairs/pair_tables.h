#pragma once

#include "data/datasets/pairs/pair_columns.h"
#include "data/datasets/pairs/pair_samples.h"

// The two record tables that a file of ids points into.
namespace lathe {

enum class TableSide { Left, Right };

/// "data.left_table" or "data.right_table".
std::string keyOfTable(TableSide side);

/// The option that names a record table's id column: the side's own, else data.table_id.
const std::optional<ColumnRef>& givenTableId(const PairColumns& columns, TableSide side);

TableReader openRecordTable(const PairColumns& columns, TableSide side);

/// The index of a record table's id column. `columns` must have been through resolveIds().
std::size_t idColumnOf(const TableReader& table, const PairColumns& columns, TableSide side);

/// Fills in which of the pair file's `candidates` holds the ids of which table, and each table's
/// own id column. It goes by names, then by where the id values occur, and otherwise throws an
/// InputError with choices.
void resolveIds(PairColumns& columns, const TableReader& pairs, const SampledColumns& candidates,
                const PairColumns* trained);

/// A record table's columns, sampled at the records that have the given ids.
struct SampledTable {
    SampledTable(const PairColumns& resolved, TableSide side,
                 std::span<const std::string_view> ids);

    TableReader table;
    std::map<std::string, Record, std::less<>> records; ///< by id
    std::vector<SampledColumn> columns;
};

} // namespace lathe

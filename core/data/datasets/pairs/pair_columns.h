#pragma once

#include "data/tables/table_reader.h"

namespace lathe {

/// A pair job's column options. Whatever is left empty is detected.
struct PairColumns {
    std::vector<ColumnRef> left; ///< in the pair file, or in leftTable when there is one
    std::vector<ColumnRef> right;
    std::vector<std::string> fields; ///< what the record text calls those columns
    std::optional<ColumnRef> label;

    Path leftTable; ///< with rightTable: the pair file holds ids of their rows
    Path rightTable;
    std::optional<ColumnRef> leftId; ///< in the pair file
    std::optional<ColumnRef> rightId;
    std::optional<ColumnRef> tableId;     ///< in both tables
    std::optional<ColumnRef> leftTableId; ///< in place of tableId, for tables that differ
    std::optional<ColumnRef> rightTableId;

    TableHints table; ///< for the pair files

    bool joinsTables() const { return !leftTable.empty() || !rightTable.empty(); }
    TableHints pairFileHints() const;
};

/// Whether the pair file must have labels.
enum class Labels { Required, Ignored };

/// Notes and warnings about the columns that detection left out, or that a model does not expect.
struct ColumnRemarks {
    std::vector<Message> notes;
    std::vector<Message> warnings;
};

/// Detects what `columns` leaves empty, or throws an InputError that asks for it. `first` holds the
/// first rows of `pairs`. When scoring, `trained` is the model's columns from training; else null.
PairColumns resolveColumns(PairColumns columns, Labels labels, const PairColumns* trained,
                           const TableReader& pairs, const std::vector<Record>& first,
                           ColumnRemarks& remarks);

} // namespace lathe

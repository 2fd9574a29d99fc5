#pragma once

#include "data/tables/table_reader.h"

#include <span>

namespace lathe {

/// A column of a pair file or of a record table, with its cell for each of the first pairs.
struct SampledColumn {
    /// The type of most of a column's cells.
    enum class Kind {
        Text,
        Codes,   ///< one word with a digit in it, such as "p-017"
        Numbers, ///< whole or not
        Flags    ///< each 1 or 0, yes or no
    };

    ColumnRef ref;
    std::string name;                    ///< "" without a header
    std::vector<std::string_view> cells; ///< trimmed
    Kind kind = Kind::Text;
    bool isIndex = false; ///< the index that pandas saved, or the id column of a record table

    /// The column for a message: its name in quotes, or its position without a header.
    std::string title() const;
    /// Whether the column is an index, or its name and cells show it to be a row or cluster id.
    bool isKey() const;
    bool isConstant() const;
    /// Whether the column rises by one from each row to the next.
    bool countsRows() const;
};

using SampledColumns = std::vector<const SampledColumn*>;

/// Samples every column of `table`. The cells are views into `rows`; a null row gives empty cells.
std::vector<SampledColumn> sampleColumns(const TableReader& table,
                                         std::span<const Record* const> rows);

/// The approximate memory that a row takes.
std::size_t bytesOfRow(const Record& row);

std::vector<ColumnRef> referencesOf(const SampledColumns& columns);
std::string titlesOf(const SampledColumns& columns);

/// A column as one of InputError::choices().
std::string choiceOfColumn(const ColumnRef& column);
std::string choiceOfColumns(const SampledColumns& columns);
/// Appends `choice`, unless it is a duplicate or an empty list, or there are already enough.
void offerChoice(std::vector<std::string>& choices, std::string choice);

} // namespace lathe

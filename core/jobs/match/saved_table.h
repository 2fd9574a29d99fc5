#pragma once

#include "data/datasets/pairs/pair_samples.h"
#include "linkage/records/column_values.h"

namespace lathe {

/// All cells of a user's table, in memory.
class SavedTable {
public:
    /// Reads the whole table. Throws InputError as TableReader does, and if it exceeds the memory.
    SavedTable(const Path& file, const TableHints& hints, const Progress& progress);

    /// It has been read to its end, but still finds columns and knows the layout.
    const TableReader& reader() const { return m_reader; }
    const std::vector<SavedColumn>& columns() const { return m_columns; }
    std::size_t size() const { return m_places.size(); }
    std::uint64_t cellBytes() const { return m_cellBytes; }
    /// Covers the names, the cells and the rows' numbers, but not the file's format.
    const std::string& hash() const { return m_hash; }

    Message placeOf(std::size_t row) const;
    /// The row's index as pandas counts, which includes rows of empty cells.
    std::int64_t numberOf(std::size_t row) const { return m_places[row].number; }
    /// Each column, with the cells of the first rows.
    std::vector<SampledColumn> sampled() const;

private:
    struct Place {
        std::int64_t line = 0;
        std::uint32_t part = 0;
        std::uint32_t number = 0;
    };

    TableReader m_reader;
    std::vector<SavedColumn> m_columns;
    std::vector<Place> m_places;
    std::vector<Record> m_firstRows;
    std::uint64_t m_cellBytes = 0;
    std::string m_hash;
};

} // namespace lathe

#pragma once

#include "data/tables/cells/number_cells.h"
#include "data/tables/cells/time_cells.h"
#include "linkage/records/compared_records.h"

namespace lathe {

/// One column of one table as it was saved, with each distinct cell stored once.
struct SavedColumn {
    std::string name;
    TextPool cells;
    std::vector<std::uint32_t> cellOf; ///< by row
    DecimalMark decimal = DecimalMark::Point;

    void add(std::string_view cell) { cellOf.push_back(cells.add(cell)); }
    std::string_view operator[](std::size_t row) const { return cells[cellOf[row]]; }
};

/// The same column of each table.
using SavedSides = std::vector<const SavedColumn*>;

/// How a column's cells are to be understood.
struct ColumnReading {
    ValueKind kind = ValueKind::Text;
    std::vector<DateOrder> dateOrders; ///< by table

    /// Detects it from the cells. Throws InputError with choices if only one of two tables shows
    /// whether its dates have the day first, unless `order` settles the other.
    static ColumnReading of(const SavedSides& sides, DateOrder order);
};

/// Dates and amounts get one spelling, so that the tables may write them differently.
ComparedColumn comparedColumn(const SavedSides& sides, const ColumnReading& reading,
                              const Workers& workers);

} // namespace lathe

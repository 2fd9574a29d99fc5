#pragma once

#include "data/tables/table_layout.h"

#include <span>

namespace lathe {

/// Whether a row is a header, and how sure that is.
struct HeaderVerdict {
    bool header = false;
    bool certain = false;
    bool byName = false;      ///< the row has a name that the user gave, or one such as "label"
    bool aboveValues = false; ///< one of its names stands above numbers or flags
    bool isBlind = false;     ///< no cell is a usual name, or stands out from its column
};

/// Decides whether `row` is a header by comparing each cell with the column below it. Ignores
/// `hints.header`.
HeaderVerdict classifyFirstRow(const Record& row, std::span<const Record> below,
                               const TableHints& hints);

} // namespace lathe

#pragma once

#include "data/tables/detection/separators.h"

#include <span>

namespace lathe {

/// Finds the titles, the header and the columns in the first rows of delimited text or of a sheet.
/// Throws EmptyTable when there are none, and InputError with choices where it is in doubt.
TableLayout detectLayout(const Sample& sample, const TableHints& hints, const Path& path,
                         TableFormat format);

/// Detects the decimal mark from `rows`, and sets the layout's `decimal` and `doubtfulNumber`.
void detectDecimalMark(std::span<const Record> rows, TableLayout& layout);

} // namespace lathe

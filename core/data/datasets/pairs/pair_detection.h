#pragma once

#include "data/datasets/pairs/pair_sides.h"

namespace lathe {

/// Detects the two records' columns when the job names none: all that have a partner and are not
/// keys. Throws an InputError with choices when that is ambiguous. `label` may be null.
std::vector<Partners> detectSides(const RecordColumns& offer, const SampledColumn* label,
                                  ColumnRemarks& remarks);

/// A few ways to fill the null entries of `columns` from `spare`, the likeliest first. Empty when
/// `spare` has too few columns.
std::vector<SampledColumns> waysToFill(const SampledColumns& columns, const SampledColumns& spare);

} // namespace lathe

#pragma once

#include "data/datasets/pairs/pair_sides.h"

namespace lathe {

/// Overwrites the left, right and fields that the job gave in `columns` with the `chosen` ones.
/// With a `trained` model, its fields and their order are kept: columns are matched to them by
/// name, and an InputError asks about the rest.
void nameFields(PairColumns& columns, std::vector<Partners> chosen, const RecordColumns& offer,
                const PairColumns* trained, ColumnRemarks& remarks);

} // namespace lathe

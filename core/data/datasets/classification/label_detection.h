#pragma once

#include "data/datasets/column_profile.h"
#include "data/tables/table_reader.h"

namespace lathe {

/// The profiles of some of a table's columns, by position.
using ColumnProfiles = std::map<std::size_t, ColumnProfile>;

/// Detects the label column of a table that has none called label. `open` lists the columns without
/// another role. The last column is taken if it has a name such as target, if no other could be the
/// label, or if there is no header. Another column is taken if it has such a name and is the only
/// candidate, or is called labels or class_label. Otherwise this throws an InputError that asks for
/// data.label.
std::size_t detectLabel(const TableReader& table, const ColumnProfiles& profiles,
                        const std::vector<std::size_t>& open);

} // namespace lathe

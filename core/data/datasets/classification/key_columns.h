#pragma once

#include "base/progress.h"
#include "data/datasets/classification/label_detection.h"
#include "data/datasets/classification/schema_detection.h"

#include <set>

namespace lathe {

/// The columns of a training file that identify its rows, or the entity that they belong to. A
/// model that read one could memorize the labels, or learn them from the file's order.
struct KeyColumns {
    std::set<std::size_t> keys;        ///< left out of the inputs
    std::optional<std::size_t> group;  ///< a repeated key by which the rows must be split
    std::vector<std::size_t> doubtful; ///< may be keys or measurements; the user is asked
};

/// Finds the keys among the `open` columns (neither ignored nor selected) by their names and
/// values. Any profiled column that is not `chosen` may become the group. Reads the file again when
/// the decision depends on the labels. Throws an InputError that asks about a repeated key that may
/// be a group or a category.
KeyColumns findKeyColumns(const TableReader& table, const ExampleColumns& columns,
                          const ExampleSchema& schema, const LabelSource& labels,
                          const ColumnProfiles& profiles, const std::set<std::size_t>& open,
                          const std::set<std::size_t>& chosen, const Progress& progress);

} // namespace lathe

#pragma once

#include "stats/indexed_values.h"

#include <optional>

namespace lathe {

/// A range of x, with both its ends.
struct XRange {
    double from = 0;
    double to = 0;

    bool operator==(const XRange&) const = default;
};

/// Chooses the points that a plot `columns` pixels wide needs, to look as it would with all of
/// them, and returns their indices in ascending order. `x` is cut into buckets no wider than a
/// pixel, and more finely within `zoom`. A bucket keeps, of each of `lines`, its lowest, highest
/// and lowest positive value, and one of each kind that is not finite. It keeps all its points if
/// they are few. The buckets stay where they are while a curve grows, until it has doubled.
std::vector<std::size_t> pointsToKeep(const SharedList<double>& x,
                                      std::span<const IndexedValues> lines, int columns,
                                      const std::optional<XRange>& zoom);

} // namespace lathe

#pragma once

#include <span>
#include <vector>

namespace lathe {

/// TensorBoard's debiased moving average, for a weight in [0, 1). A value that is not finite
/// passes through and is not counted.
std::vector<double> smoothed(std::span<const double> values, double weight);

/// The indices worth drawing when [from, to] of the ascending `x` is `columns` pixels wide: the
/// first, lowest, highest and last point of each column, one that is not finite if it has any,
/// and a neighbour beyond each edge. So no spike is lost.
std::vector<std::size_t> thinned(std::span<const double> x, std::span<const double> y, double from,
                                 double to, int columns);

} // namespace lathe

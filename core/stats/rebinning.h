#pragma once

#include <span>
#include <vector>

namespace lathe {

/// A histogram's counts in `bins` equal bins from `from` to `to`, which must cover its edges. Each
/// count is spread evenly over its own bin. `edges` has one more item than `counts`.
std::vector<double> inEqualBins(std::span<const double> edges, std::span<const double> counts,
                                double from, double to, std::size_t bins);

} // namespace lathe

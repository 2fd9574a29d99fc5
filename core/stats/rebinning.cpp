#include "stats/rebinning.h"

#include <algorithm>

namespace lathe {

std::vector<double> inEqualBins(std::span<const double> edges, std::span<const double> counts,
                                double from, double to, std::size_t bins)
{
    std::vector<double> equal(bins);
    const auto placeOf = [&](double edge) {
        const double fraction = (edge - from) / (to - from);
        return fraction > 0 ? std::min(fraction, 1.0) * static_cast<double>(bins) : 0;
    };
    for (std::size_t i = 0; i < counts.size() && i + 1 < edges.size(); ++i) {
        const double left = placeOf(edges[i]);
        const double right = placeOf(edges[i + 1]);
        const std::size_t first = std::min(static_cast<std::size_t>(left), bins - 1);
        if (right <= left)
            equal[first] += counts[i];
        for (std::size_t bin = first; right > left && static_cast<double>(bin) < right; ++bin) {
            const auto start = static_cast<double>(bin);
            equal[bin] +=
                counts[i] * (std::min(right, start + 1) - std::max(left, start)) / (right - left);
        }
    }
    return equal;
}

} // namespace lathe

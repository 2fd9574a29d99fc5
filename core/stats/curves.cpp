#include "stats/curves.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace lathe {

std::vector<double> smoothed(std::span<const double> values, double weight)
{
    std::vector<double> result(values.begin(), values.end());
    double mean = 0;
    double bias = 1;
    for (double& value : result) {
        if (!std::isfinite(value))
            continue;
        mean = weight * mean + (1 - weight) * value;
        bias *= weight;
        value = mean / (1 - bias);
    }
    return result;
}

std::vector<std::size_t> thinned(std::span<const double> x, std::span<const double> y, double from,
                                 double to, int columns)
{
    const auto indexOf = [&](auto place) { return static_cast<std::size_t>(place - x.begin()); };
    std::size_t first = indexOf(std::ranges::lower_bound(x, from));
    std::vector<std::size_t> kept;
    if (first > 0)
        kept.push_back(first - 1);
    for (int column = 1; column <= columns; ++column) {
        const double edge = column == columns ? to : from + (to - from) * column / columns;
        const std::size_t end = indexOf(std::ranges::upper_bound(x, edge));
        if (end <= first)
            continue;
        std::array picks{first, first, first, first, end - 1};
        auto& [start, lowest, highest, notFinite, last] = picks;
        for (std::size_t i = start; i <= last; ++i) {
            if (!std::isfinite(y[i])) {
                notFinite = i;
                continue;
            }
            lowest = !std::isfinite(y[lowest]) || y[i] < y[lowest] ? i : lowest;
            highest = !std::isfinite(y[highest]) || y[i] > y[highest] ? i : highest;
        }
        std::ranges::sort(picks);
        kept.insert(kept.end(), picks.begin(), std::unique(picks.begin(), picks.end()));
        first = end;
    }
    if (first < x.size())
        kept.push_back(first);
    return kept;
}

} // namespace lathe

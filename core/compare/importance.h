#pragma once

#include "compare/comparison.h"

namespace lathe {

/// How much one option of a sweep mattered to a metric.
struct OptionImportance {
    std::string key;
    /// The share of the variance in the runs' ranks that the option explains by itself, beyond what
    /// chance would: Kruskal and Wallis's H as an adjusted eta squared, from 0 to 1.
    double share = 0;
    std::string best; ///< its value, or range of values, whose runs rank best on average
};

/// The options that vary among the runs that have the metric, the most important first. An option
/// with a value of its own for nearly every run is cut into three ranges if it is a number, and is
/// left out otherwise. None for fewer than four runs.
std::vector<OptionImportance> optionImportance(const std::vector<OptionDifference>& options,
                                               const MetricRow& metric);

/// The index of the row by which runs are judged by default: the best value of the first run's main
/// metric, which stopped runs have too. Else 0.
std::size_t mainMetricRow(const std::vector<MetricRow>& rows, std::span<const RunSummary> runs);

} // namespace lathe

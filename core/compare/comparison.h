#pragma once

#include "scheduler/run_summary.h"
#include "stats/curves.h"

namespace lathe {

/// A run with the whole history of its metrics.
struct ComparedRun {
    RunSummary run;
    std::shared_ptr<const MetricHistory> history;
};

std::vector<RunSummary> summariesOf(std::span<const ComparedRun> runs);

/// An option, or the hash of an input, that is not the same in all runs.
struct OptionDifference {
    std::string key;
    std::vector<Json> values; ///< for each run; null where it has none

    bool isHash() const { return key.ends_with(RunFacts::hashSuffix); }
    /// That run's value as text, with a hash cut to 12 characters.
    std::string textOf(std::size_t run) const;
};

std::vector<OptionDifference> differingOptions(std::span<const RunSummary> runs);

/// Whether an option is a random seed, by its key.
bool isSeedKey(const std::string& key);

/// Groups the indices of runs that differ only in their seed; any other run is a group of one.
/// Inputs are compared by their content's hash where there is one.
std::vector<std::vector<std::size_t>> groupedBySeed(std::span<const RunSummary> runs);

/// The mean, minimum and maximum of a metric over a group of runs, by step. For one run all three
/// are its own curve. Nothing when no run of the group has the metric.
std::optional<Band> bandOfGroup(const std::string& metric, std::span<const ComparedRun> runs,
                                const std::vector<std::size_t>& group);

/// Every metric that any of the runs has, the most informative first.
std::vector<std::string> metricOrder(std::span<const ComparedRun> runs);

/// Whether the metric is noisy from step to step. Smoothing any other would only make it lag.
bool isWorthSmoothing(const std::string& metric);

/// A metric of each run, for a table.
struct MetricRow {
    Message name;
    std::vector<std::optional<double>> values;
    std::vector<std::optional<std::int64_t>> steps; ///< at which a best value was reached
    std::optional<bool> lowerWins;                  ///< nothing when neither way is better

    /// Whether that run has the best value, and another has a worse one.
    bool wins(std::size_t run) const;
    Message textOf(std::size_t run) const;
};

/// The rows of a comparison: results, speed and memory, then each metric's best and last value.
std::vector<MetricRow> metricRows(std::span<const ComparedRun> runs);

} // namespace lathe

#pragma once

#include "compare/comparison.h"
#include "stats/seeds.h"

namespace lathe {

/// The name of a group of seeds: that of one of its runs, without a word such as seed=3.
std::string nameWithoutSeed(const std::string& name);

/// Such as "0.9312 ± 0.0041". One run has only its value.
std::string spreadText(const SeedSpread& spread);

/// A metric over those runs of a group that have it. Nothing if none does.
std::optional<SeedSpread> spreadOfGroup(const MetricRow& metric,
                                        const std::vector<std::size_t>& group);

/// A comparison's metrics with a column for each group of seeds, in place of each run.
struct GroupedMetrics {
    struct Row {
        MetricRow means;
        std::vector<std::string>
            texts; ///< with the number of runs, if some of the group's lack the metric
    };

    std::vector<std::vector<std::size_t>> groups; ///< as groupedBySeed() gives them
    std::vector<std::string> names;
    std::vector<Row> rows;

    GroupedMetrics(std::span<const RunSummary> runs, const std::vector<MetricRow>& metrics);
};

} // namespace lathe

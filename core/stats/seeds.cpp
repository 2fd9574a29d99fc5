#include "stats/seeds.h"

#include "base/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace lathe {
namespace {

/// A model's metric when each row counts as often as `weights` says; once, if that is empty.
double metricOfModel(const ModelPredictions& model, const std::vector<std::uint32_t>& weights,
                     PairedMetric metric, std::size_t classes)
{
    ClassTotals totals(classes);
    for (std::size_t row = 0; row < model.labels.size(); ++row)
        totals.add(model.labels[row], model.predictions[row], weights.empty() ? 1 : weights[row]);
    return totals.metric(metric);
}

} // namespace

SeedSpread SeedSpread::of(std::span<const double> values)
{
    const auto count = static_cast<double>(values.size());
    SeedSpread spread{std::accumulate(values.begin(), values.end(), 0.0) / count, 0,
                      std::ssize(values)};
    for (const double value : values)
        spread.deviation += (value - spread.mean) * (value - spread.mean);
    spread.deviation = std::sqrt(spread.deviation / std::max(1.0, count - 1));
    return spread;
}

double studentQuantile(double probability, double freedom)
{
    // With t = sqrt(freedom) * tan(angle), the density is proportional to cos(angle)^(freedom - 1).
    constexpr std::size_t slices = 100'000;
    const double width = std::min(std::numbers::pi / 2, 12 / std::sqrt(freedom)) / slices;
    std::vector<double> areas(slices + 1);
    for (std::size_t i = 0; i < slices; ++i)
        areas[i + 1] =
            areas[i] + std::pow(std::cos((static_cast<double>(i) + 0.5) * width), freedom - 1);
    const double wanted = (2 * probability - 1) * areas.back();
    const auto above = std::upper_bound(areas.begin() + 1, areas.end() - 1, wanted);
    const double slice =
        static_cast<double>(above - areas.begin()) - (*above - wanted) / (*above - above[-1]);
    return std::sqrt(freedom) * std::tan(slice * width);
}

PairedTest::Verdict SeedsTest::verdict() const
{
    using enum PairedTest::Verdict;
    return lower > 0 ? Better : upper < 0 ? Worse : CannotTell;
}

SeedsTest seedsTest(const std::array<std::vector<ModelPredictions>, 2>& groups, bool haveSameRows,
                    PairedMetric metric, std::int64_t seed, const Progress& progress)
{
    std::size_t classes = 2;
    for (const std::vector<ModelPredictions>& group : groups) {
        for (const auto& [labels, predictions] : group)
            classes = std::max<std::size_t>(
                classes, std::max(std::ranges::max(labels), std::ranges::max(predictions)) + 1);
    }
    const auto spreadOf = [&](std::size_t group, const std::vector<std::uint32_t>& weights) {
        std::vector<double> values;
        for (const ModelPredictions& model : groups.at(group))
            values.push_back(metricOfModel(model, weights, metric, classes));
        return SeedSpread::of(values);
    };
    SeedsTest test{{spreadOf(0, {}), spreadOf(1, {})}};

    const std::size_t rows = groups[0].front().labels.size();
    std::vector<double> differences(!haveSameRows ? 0 : rows > 20'000 ? 200 : 2000);
    std::vector<std::uint32_t> weights(rows);
    Random random{seed};
    for (std::int64_t resample = 0; resample < std::ssize(differences); ++resample) {
        progress.report({msg("Resampling the rows"), resample, std::ssize(differences)});
        std::ranges::fill(weights, 0);
        for (std::size_t drawn = 0; drawn < rows; ++drawn)
            ++weights[random.below(rows)];
        differences[resample] = spreadOf(1, weights).mean - spreadOf(0, weights).mean;
    }
    const double ofRows = haveSameRows ? std::pow(SeedSpread::of(differences).deviation, 2) : 0;

    // Satterthwaite's degrees of freedom. The variance of the rows counts as known.
    const auto [fewer, more] = std::ranges::minmax(test.groups, {}, &SeedSpread::runs);
    const auto ofMean = [](const SeedSpread& group) {
        return group.deviation * group.deviation / static_cast<double>(group.runs);
    };
    const double ofMore = ofMean(more) + (fewer.runs == 1 ? more.deviation * more.deviation : 0);
    const double variance = ofMore + ofMean(fewer) + ofRows;
    const double doubt =
        ofMore * ofMore / static_cast<double>(more.runs - 1) +
        ofMean(fewer) * ofMean(fewer) / std::max(1.0, static_cast<double>(fewer.runs - 1));
    const double freedom = doubt > 0 ? std::clamp(variance * variance / doubt, 1.0, 1e6) : 1e6;
    const double margin = studentQuantile(0.975, freedom) * std::sqrt(variance);
    test.lower = test.groups[1].mean - test.groups[0].mean - margin;
    test.upper = test.lower + 2 * margin;
    return test;
}

} // namespace lathe

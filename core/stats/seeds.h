#pragma once

#include "stats/paired.h"

#include <array>

namespace lathe {

/// The mean of some runs' values, and their sample standard deviation.
struct SeedSpread {
    double mean = 0;
    double deviation = 0; ///< 0 for one run
    std::int64_t runs = 0;

    static SeedSpread of(std::span<const double> values);
};

/// One model's predictions for some rows, and their labels, as class indices.
struct ModelPredictions {
    std::vector<std::int32_t> labels;
    std::vector<std::int32_t> predictions;
};

/// How the second of two groups of seeds differs from the first.
struct SeedsTest {
    std::array<SeedSpread, 2> groups;
    double lower = 0; ///< with `upper`, the 95% interval of the second mean minus the first
    double upper = 0;

    PairedTest::Verdict verdict() const;
};

/// Welch's interval for the difference of the groups' means. A group of one is taken to spread as
/// the other does. If all models `haveSameRows`, the variance of the difference under a paired
/// bootstrap of those rows is added; otherwise the spread between seeds already includes it.
SeedsTest seedsTest(const std::array<std::vector<ModelPredictions>, 2>& groups, bool haveSameRows,
                    PairedMetric metric, std::int64_t seed, const Progress& progress);

/// The t below which Student's distribution has that probability, which must be at least 0.5.
/// `freedom` must be at least 1.
double studentQuantile(double probability, double freedom);

} // namespace lathe

#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace lathe {

/// A row's true class and the model's probability that it is a match.
struct Scored {
    bool label = false;
    double score = 0;
};

/// Counts of a two-class prediction. A metric whose denominator is 0 is 0.
struct Confusion {
    std::int64_t truePositives = 0;
    std::int64_t falsePositives = 0;
    std::int64_t falseNegatives = 0;
    std::int64_t trueNegatives = 0;

    double precision() const;
    double recall() const;
    double f1() const;
    double accuracy() const;
};

/// A row is predicted to match when its score is at least the threshold.
Confusion confusionAt(std::span<const Scored> rows, double threshold);

/// A decision threshold and the confusion counts that it gives.
struct OperatingPoint {
    double threshold = 0;
    Confusion confusion;
};

/// One point for each distinct score, from the highest down.
std::vector<OperatingPoint> precisionRecallCurve(std::span<const Scored> rows);

/// The shortest decimal in the middle half of (below, score], for a threshold that people read and
/// type: formatNumber() of it reads back as the same number, which matches `score` and not `below`.
double thresholdBetween(double below, double score);

/// The threshold with the highest F1, or 0.5 when no row is a match. It lies midway between two
/// scores, so that rounding on another device does not move a row across it.
double bestThreshold(std::span<const Scored> rows);

} // namespace lathe

#pragma once

#include "linkage/records/ragged.h"
#include "linkage/records/trigrams.h"

namespace lathe {

/// Training examples for a logistic regression that corrects given log-odds.
struct LogisticExamples {
    struct Target {
        float offset = 0;      ///< the log-odds before the correction
        float probability = 0; ///< 1 or 0 for a label
        float weight = 1;
    };

    Ragged<Term> features;
    std::vector<Target> targets;
};

/// The likeliest coefficients under a normal prior around 0 with those standard deviations, so that
/// few examples make a small correction.
std::vector<float> fitLogistic(const LogisticExamples& examples, std::span<const float> spreads);

float weightedSum(std::span<const Term> features, std::span<const float> coefficients);

} // namespace lathe

#pragma once

#include "linkage/scores/candidates.h"
#include "linkage/scores/logistic_regression.h"

namespace lathe {

/// Gives the features of the candidate with that index, and returns its log-odds before correction.
using CandidateDescriber = std::function<float(std::size_t pair, std::vector<Term>& features)>;

/// Fits the coefficients that correct the candidates' log-odds to `labels`, whose pairs must be
/// candidates. `logits` are the log-odds without labels.
std::vector<float> fitToLabels(const Candidates& candidates, std::span<const float> logits,
                               std::span<const PairLabel> labels,
                               const CandidateDescriber& describe, std::span<const float> spreads);

} // namespace lathe

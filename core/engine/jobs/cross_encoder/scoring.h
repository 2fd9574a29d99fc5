#pragma once

#include "engine/models/sequence_classifier.h"
#include "jobs/cross_encoder/pair_model.h"

namespace lathe {

/// The logit of every pair, in row order.
std::vector<double> scorePairs(const SequenceClassifier& encoder,
                               const std::vector<EncodedPair>& pairs, std::int64_t batchSize,
                               const Progress& progress, const Ranks& ranks = {});

/// The sigmoid of a logit, in double precision so that confident scores do not tie at 1.
double matchProbability(double logit);

} // namespace lathe

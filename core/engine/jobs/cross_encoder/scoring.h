#pragma once

#include "data/datasets/pairs/token_pairs.h"
#include "engine/jobs/cross_encoder/cross_encoder.h"
#include "models/sidecar/model_sidecar.h"

namespace lathe {

/// The logit of every pair, in row order. Equal pairs are scored once. The longest go first, and
/// a batch that does not fit in memory is halved. Batches go to the ranks round-robin, and every
/// rank gets all the logits. Throws Error for a logit that is not finite.
std::vector<double> scorePairs(const CrossEncoder& encoder, const std::vector<EncodedPair>& pairs,
                               std::int64_t batchSize, const Progress& progress,
                               const Ranks& ranks = {});

/// The sigmoid of a logit, in double precision so that confident scores do not tie at 1.
double matchProbability(double logit);

/// Runs a cross-encoder's probes, in fp32 on the runtime's device.
Probes probePairs(const ModelSidecar& sidecar, const Tokenizer& tokenizer,
                  const EncoderConfig& config, const EncoderWeights& weights, Runtime runtime);

/// Loads a trained model. With `verify`, it throws unless the model answers its sidecar's probes.
CrossEncoder encoderForScoring(const ModelFolder& model, const Tokenizer& tokenizer,
                               const Runtime& runtime, bool verify);

} // namespace lathe

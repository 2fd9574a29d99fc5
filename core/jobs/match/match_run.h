#pragma once

#include "data/datasets/pairs/pair_reader.h"
#include "models/architectures/model_folder.h"
#include "runs/run_context.h"

namespace lathe {

class EncoderInput;

/// A loaded cross-encoder.
struct PairEncoder {
    const ModelFolder* model = nullptr; ///< null for a job without one
    /// The logit of each pair.
    std::function<std::vector<double>(const EncoderInput&, const std::vector<TextPair>&)> score;
};

/// Runs a match job: candidates, weights, scores and decisions, each of them in committed parts.
RunState matchRecords(RunContext& run, const PairEncoder& encoder);

} // namespace lathe

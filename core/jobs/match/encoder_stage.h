#pragma once

#include "jobs/match/encoder_input.h"
#include "jobs/match/match_parts.h"

namespace lathe {

/// A loaded cross-encoder.
struct PairEncoder {
    const ModelFolder* model = nullptr; ///< null for a job without one
    /// The logit of each pair.
    std::function<std::vector<double>(const EncoderInput&, const std::vector<TextPair>&)> score;
};

/// What the cross-encoder adds to the log-odds of each pair. It makes exactly `partCount` parts.
std::vector<float> askEncoderInParts(const PairEncoder& encoder, const MatchInput& input,
                                     std::span<const RecordPair> pairs, std::int64_t partCount,
                                     MatchParts& parts);

} // namespace lathe

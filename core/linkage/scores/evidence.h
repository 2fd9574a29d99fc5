#pragma once

#include "linkage/scores/match_weights.h"

namespace lathe {

/// All that scores are made from.
struct Evidence {
    const ComparedRecords& records;
    const Candidates& candidates;
    const MatchWeights& weights;
    std::span<const PairLabel> labels; ///< sorted; each is of a candidate
    const Workers& workers;
};

} // namespace lathe

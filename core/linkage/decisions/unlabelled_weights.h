#pragma once

#include "linkage/scores/match_weights.h"
#include "linkage/scores/rivals.h"

namespace lathe {

/// estimateWeights(), from the best guess at the entities. A very large entity falls into many
/// pieces in a first guess, which makes its values look common. So if one table has such entities,
/// the weights are estimated again from the clusters that they give.
MatchWeights weightsWithoutLabels(const ComparedRecords& records, const Candidates& candidates,
                                  std::span<const float> agreement, Relation relation,
                                  std::int64_t seed, const Workers& workers);

} // namespace lathe

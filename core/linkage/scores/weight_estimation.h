#pragma once

#include "linkage/scores/match_weights.h"
#include "linkage/scores/rivals.h"

namespace lathe {

/// Estimates match weights from the records alone, by expectation-maximisation. Pairs compete as
/// `relation` says. `agreement` is from agreementShares(), and `entityOf` is a guess at each
/// record's entity.
MatchWeights estimateWeights(const ComparedRecords& records, const Candidates& candidates,
                             std::span<const float> agreement, Relation relation,
                             std::vector<std::uint32_t> entityOf, std::int64_t seed,
                             const Workers& workers);

} // namespace lathe

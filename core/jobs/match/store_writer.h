#pragma once

#include "jobs/match/listed_pairs.h"
#include "jobs/match/match_input.h"
#include "jobs/match/match_store.h"

namespace lathe {

/// Writes the MatchStore of `output`. `sample` is the random sample of matches for Review.
void writeMatchStore(const Path& output, MatchAbout about, const MatchInput& input,
                     const MatchOutcome& outcome, const std::vector<ListedPair>& sample);

} // namespace lathe

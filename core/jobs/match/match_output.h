#pragma once

#include "jobs/match/match_input.h"
#include "jobs/match/match_outcome.h"

namespace lathe {

/// Writes a match run's output folder, and returns its result.
Json writeMatchOutput(const Path& output, const MatchInput& input, const MatchOutcome& outcome,
                      std::int64_t seed);

} // namespace lathe

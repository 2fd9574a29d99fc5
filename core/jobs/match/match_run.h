#pragma once

#include "jobs/match/encoder_stage.h"

namespace lathe {

/// Runs a match job: candidates, weights, scores and decisions, each of them in committed parts.
RunState matchRecords(RunContext& run, const PairEncoder& encoder);

} // namespace lathe

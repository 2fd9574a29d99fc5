#pragma once

#include "runs/rank_place.h"
#include "runs/run_folder.h"
#include "runs/worker_process.h"

namespace lathe {

/// Of the outcomes of a run's ranks, the one that is the run's. There must be at least one.
const Outcome& mainOutcome(const std::vector<Outcome>& outcomes);

/// Starts a worker for each place, passes stop requests on, and waits until they have ended. When
/// one fails or freezes, the others are killed. The workers share `lock`, unless it is -1, so that
/// nobody resumes the run while they could still write. `isOver` ends them from outside.
Outcome watchRanks(const RunFolder& run, const std::vector<RankPlace>& places, int lock,
                   const std::function<bool()>& isOver);

} // namespace lathe

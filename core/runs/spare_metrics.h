#pragma once

#include "runs/run_folder.h"

namespace lathe {

// A resume logs only the steps after its checkpoint, so the earlier points have a copy in .spare/.

/// Adds to the copies what the run's event files have gained. For each save of a checkpoint.
void extendSpareMetrics(const RunFolder& run);

/// Puts back each event file that has fewer whole records than its copy, and gives those files.
/// For the holder of the run's lock.
std::vector<Path> restoreMetrics(const RunFolder& run);

} // namespace lathe

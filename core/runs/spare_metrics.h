#pragma once

#include "runs/run_folder.h"

namespace lathe {

// A resume logs only the steps after its checkpoint, so the earlier points have a copy in .spare/.

/// Appends what the run's event files have gained to their spare copies, at each checkpoint.
void extendSpareMetrics(const RunFolder& run);

/// Puts back each event file that has fewer whole records than its copy, and returns those files.
/// The caller holds the run's lock.
std::vector<Path> restoreMetrics(const RunFolder& run);

} // namespace lathe

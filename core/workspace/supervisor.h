#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// Forks a process that starts the run's worker, passes stop requests on, and records how it
/// ended. The caller must have inherited the run's lock, which that process then keeps.
void superviseInBackground(const RunFolder& run);

} // namespace lathe

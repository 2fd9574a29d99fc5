#pragma once

#include "runs/run_context.h"

namespace lathe {

/// The life of a process that a supervisor has started: it gives signs of life, prepares the run,
/// calls `execute`, and tells the supervisor how that ended. Cancelled means Stopped.
[[noreturn]] void workOn(const RunFolder& folder, RunState (*execute)(RunContext&));

} // namespace lathe

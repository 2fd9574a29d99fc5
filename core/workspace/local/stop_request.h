#pragma once

#include "scheduler/run_queue.h"
#include "workspace/api/run_values.h"

namespace lathe {

/// Takes a run that waits out of the queue, and asks one that runs to end. Does nothing to any
/// other. Only a kill waits: for a few seconds, after which it ends a frozen supervisor itself.
void askToStop(const RunFolder& run, const RunQueue& queue, StopMode mode);

} // namespace lathe

#pragma once

#include "workspace/workspace.h"

namespace lathe {

/// Takes a run that waits out of the queue, and asks one that runs to end. Does nothing to any
/// other. It does not wait.
void askToStop(const RunFolder& run, const RunQueue& queue, StopMode mode);

} // namespace lathe

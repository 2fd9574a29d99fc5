#pragma once

#include "scheduler/run_summary.h"

namespace lathe {

/// A run, and the state of its files when it was read.
struct StampedRun {
    RunSummary run;
    std::uint64_t stamp = 0;
};

// registry.sqlite. None of these throws: a locked database is done without, and a garbled one is
// removed, to be built again.

std::vector<StampedRun> loadRegistry(const Path& workspace);

/// Stores the runs that the registry lacks or has with another stamp. With `all`, it drops every
/// other run.
void storeInRegistry(const Path& workspace, const std::vector<const StampedRun*>& runs, bool all);

} // namespace lathe

#pragma once

#include "workspace/api/run_values.h"

namespace lathe {

// What the local workspace reads from a run's folder, beyond its summary.

RunDetails readRunDetails(const RunFolder& run);

/// The run's options, set to start from a checkpoint; without a step, from its best model.
Job forkOf(const RunFolder& run, std::optional<std::int64_t> step);

/// With the run's secrets masked, and as a terminal would show it.
LogPiece readLogPiece(const RunFolder& run, std::uint64_t offset);

} // namespace lathe

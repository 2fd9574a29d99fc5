#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// Names the first of a run's records that is damaged, and so is read from its spare copy. Empty
/// if there is none.
Message damageToRecords(const RunFolder& run);

/// The file names of an inactive run's records that were edited outside Lathe: they parse, and so
/// are used, but differ from their spare copies.
std::vector<std::string> editedRecords(const RunFolder& run, RunState state);

/// Why this user cannot read the run. Empty if they can.
Message whyUnreadable(const RunFolder& run);

/// Puts back the damaged files that have a spare copy, says so in the log, and removes the drafts
/// that a kill has left. Returns whether it put any back. A run whose lock is held is left alone.
bool repairRun(const RunFolder& run);

} // namespace lathe

#pragma once

#include "runs/run_folder.h"

namespace lathe {

/// A sentence on the first of a run's records that is read from its spare copy, or "".
std::string damageToRecords(const RunFolder& run);

/// Puts back the damaged files that have a spare copy, says so in the log, and removes the drafts
/// that a kill has left. Whether it put any back. It leaves a run alone whose lock is held.
bool mendRun(const RunFolder& run);

} // namespace lathe

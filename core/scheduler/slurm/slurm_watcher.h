#pragma once

#include "base/files.h"

namespace lathe {

/// Forks the process that follows this user's Slurm jobs of a workspace until there are none. With
/// one squeue for all of them it learns why they wait and which have ended without a word. It also
/// cancels the jobs of stopped runs, and submits what is left to submit. No running job depends on
/// it. The caller must have inherited the watcher's lock.
void watchSlurmInBackground(const Path& workspace);

} // namespace lathe

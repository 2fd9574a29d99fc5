#pragma once

#include "workspace/api/label_change.h"
#include "workspace/api/run_values.h"

namespace lathe {

/// As Workspace::checkpoints().
std::vector<CheckpointEntry> listCheckpoints(const RunFolder& run);

/// Moves a checkpoint into `trash`, the folder for this run's, and returns its new folder. A pinned
/// one is refused, and so is one whose weights a resume would need.
Path trashCheckpoint(const RunFolder& run, std::int64_t step, const Path& trash);
Path restoreCheckpoint(const RunFolder& run, std::int64_t step, const Path& trash);

/// Applies a change to labels.json. Only a checkpoint that exists can be pinned.
void changeLabels(const RunFolder& run, const LabelChange& change);

} // namespace lathe

#pragma once

#include "logs/log_reader.h"

namespace lathe {

// A run of Weights & Biases as its client leaves it on the disk, offline or not: a folder with
// run-ID.wandb, and with images under files/.

/// The folder's .wandb file, or "".
Path wandbFileIn(const Path& folder);

std::unique_ptr<LogReader> makeWandbReader();

/// Call it through readMedia(), which words its errors.
MediaContent readWandbMedia(const MediaItem& item);

} // namespace lathe

#pragma once

#include "base/files.h"
#include "base/progress.h"

namespace lathe {

/// Copies a verified model into a new or empty folder, without the optimiser's state, and adds a
/// model card and score.py. The folder appears whole or not at all.
void exportModel(const Path& model, const Path& target, const Progress& progress);

} // namespace lathe

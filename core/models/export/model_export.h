#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <vector>

namespace lathe {

/// A categorical input of a classifier. Its categories are values from the training data, which
/// config.json must hold for the model to work.
struct HeldCategories {
    std::string column;
    std::size_t count = 0;
};

/// The categorical inputs of the model in that folder. Empty unless it is a classifier.
std::vector<HeldCategories> heldCategories(const Path& model);

/// Copies a verified model into a new or empty folder, without the optimiser's state, and adds a
/// model card and score.py. The folder appears whole or not at all.
void exportModel(const Path& model, const Path& target, const Progress& progress);

} // namespace lathe

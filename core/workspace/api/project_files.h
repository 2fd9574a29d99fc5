#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <vector>

namespace lathe {

/// The files and symbolic links below `folder` that Git does not ignore, and the empty folders
/// beside them, relative to it. .gitignore files count outside a repository too. Throws InputError
/// for more than `most`, and for the home folder or one above it, which holds the user's keys.
std::vector<Path> projectFiles(const Path& folder, std::size_t most, const Progress& progress);

} // namespace lathe

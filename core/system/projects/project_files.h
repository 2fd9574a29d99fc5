#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <vector>

namespace lathe {

/// Whether `path` is `folder` or below it, by their names alone.
bool isInside(const Path& path, const Path& folder);

/// Whether the folder, which has no link in its path, is the user's home folder or above it.
bool holdsHomeFolder(const Path& folder);

/// The files and symbolic links below `folder` that Git does not ignore, and the empty folders
/// beside them, relative to it. .gitignore files count outside a repository too. Throws InputError
/// for more than `most`, and for the home folder or one above it, which holds the user's keys.
/// `excluded` has more patterns, as in .gitignore.
std::vector<Path> projectFiles(const Path& folder, std::size_t most, const Progress& progress,
                               const std::vector<std::string>& excluded = {});

} // namespace lathe

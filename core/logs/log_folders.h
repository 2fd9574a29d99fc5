#pragma once

#include "base/files.h"

#include <set>

namespace lathe {

/// The folders with event files, among `root` and those down to five levels below it. A
/// run's found logs and its copy of the project are passed over.
std::set<Path> foldersWithEvents(const Path& root);

} // namespace lathe

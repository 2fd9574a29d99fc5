#pragma once

#include "base/files.h"

#include <optional>

namespace lathe {

// The small files of a run that nothing could make again each have a sealed copy in .spare/. A
// file is damaged when its copy is whole, and it is gone, cut short, one byte off, or no longer
// JSON. Any other difference is somebody's edit, and stands.

/// The folder of copies in a run's folder.
Path spareFolderIn(const Path& run);
/// Creates that folder if need be, but never the run's, which may have been deleted.
void createSpareFolderIn(const Path& run);

/// To be called before the file itself gets these bytes.
void writeSpare(const Path& file, std::string_view bytes);
/// Whether the file is there, and is what its copy was made for.
bool matchesSpare(const Path& file);
/// What the file should hold; nothing unless it is damaged.
std::optional<std::string> spareIfDamaged(const Path& file);

} // namespace lathe

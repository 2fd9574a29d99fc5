#pragma once

#include "base/files.h"

#include <optional>

namespace lathe {

// The small files of a run that nothing could make again each have a sealed copy in .spare/. A file
// that parses is the truth, whoever has changed it. Its copy is for when it is gone or does not
// parse.

/// The folder of spare copies in a run's folder.
Path spareFolderIn(const Path& run);
/// Creates the folder of spare copies, but never the run's own, which may have been deleted.
void createSpareFolderIn(const Path& run);

/// Writes the spare copy of `file`. Call it before the file itself gets these bytes.
void writeSpare(const Path& file, std::string_view bytes);
/// What Lathe last wrote into the file; nothing unless the copy is whole.
std::optional<std::string> readSpare(const Path& file);
/// Whether the file exists, and has the same bytes as its spare copy.
bool matchesSpare(const Path& file);
/// Whether the file is valid JSON with other values than Lathe last wrote into it.
bool differsFromSpare(const Path& file);

/// Whether this user lacks the permission to read `path`, which does not count as damage.
bool isForbidden(const Path& path);

} // namespace lathe

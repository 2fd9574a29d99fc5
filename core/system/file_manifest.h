#pragma once

#include "base/error.h"
#include "base/json.h"
#include "base/progress.h"

#include <functional>
#include <optional>

namespace lathe {

/// What a checkpoint, a sidecar or a text folder's manifest.json records about one of its files.
/// The values are Json, since a damaged manifest can hold anything.
struct ManifestEntry {
    std::string name;
    Json sha256;
    std::optional<Json> bytes; ///< nothing for a format that records no sizes
};
using FileManifest = std::vector<ManifestEntry>;

/// The hash and size of every file in a folder, sorted by name.
FileManifest manifestOfFolder(const Path& folder);

/// A file that is not as its manifest records it.
struct FileMismatch {
    enum class Cause { Unreadable, Size, Hash };

    Cause cause;
    Path file;
    Json recorded; ///< the size if that differs, else the hash
    Json found;    ///< null for an unreadable file
    Message error; ///< why it is unreadable
};

/// Hashes the manifest's files in order, and calls `report` for each that differs. To stop at the
/// first, throw from `report`. Only the last component of a name is used, so no file outside
/// `folder` is named.
void verifyManifest(const Path& folder, const FileManifest& manifest, const Progress& progress,
                    const std::function<void(const FileMismatch&)>& report);

/// One hash for the content of all the files, as fingerprints store it.
std::string hashFiles(const std::vector<Path>& files, const Progress& progress);

} // namespace lathe

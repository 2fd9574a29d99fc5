#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <optional>

namespace lathe {

/// A file on a server, with its expected checksum and size.
struct RemoteFile {
    std::string name; ///< for messages
    std::string url;
    std::string bearerToken;
    std::string checksum;              ///< a SHA-256 of the content, or its Git blob name
    std::optional<std::uint64_t> size; ///< if a mirror omits it, downloads cannot resume
};

/// Fetches the file unless `target` exists. An interrupted download stays beside the target and
/// is continued, and `target` appears only when size and checksum are right.
void downloadFile(const RemoteFile& remote, const Path& target, const Progress& progress);

} // namespace lathe

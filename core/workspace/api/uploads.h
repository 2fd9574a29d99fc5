#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <vector>

namespace lathe {

class Workspace;

/// Some bytes of a file that is being uploaded. Without bytes, it asks how many have arrived.
struct UploadPiece {
    std::string hash; ///< the SHA-256 of the whole file
    std::uint64_t size = 0;
    std::uint64_t offset = 0; ///< the bytes are ignored unless exactly that many have arrived
    std::string bytes;
};

/// A name for content that has been uploaded, or a symbolic link.
struct UploadedFile {
    Path name; ///< relative, without ".."
    std::string hash;
    Path linkTarget; ///< set in place of `hash`
    std::filesystem::perms permissions = std::filesystem::perms::owner_read; ///< of its source
    std::int64_t modified = 0; ///< nanoseconds since 1970; only a Mirror keeps it
};

/// Files that are to appear together in one folder of the workspace.
struct UploadedTree {
    enum class Use {
        Shared,  ///< nobody changes it, so the same files give the same folder
        Private, ///< a new folder with copies, which a program may change
        Mirror   ///< a folder whose files are replaced
    };

    std::vector<UploadedFile> files;
    std::vector<Path> folders; ///< that exist even if no file is in them
    Use use = Use::Shared;
    bool isClosed = false; ///< to other users, as the folder of its sources is
    std::string key;       ///< which Private or Mirror folder it is
};

/// A file of this machine, and its name in a tree.
struct LocalFile {
    Path source;
    Path name;
    bool staysLink = false; ///< a symbolic link is sent as one, and what it points to is not
    bool isStandIn = false; ///< only its name and permissions are sent
};

/// Sends the content that the workspace lacks, and returns the files as a Shared tree for
/// Workspace::placeUpload(). An upload that was cut off goes on where it was.
UploadedTree uploadContents(Workspace& workspace, const std::vector<LocalFile>& files,
                            const Progress& progress);

} // namespace lathe

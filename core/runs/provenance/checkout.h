#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "base/secrets/known_secrets.h"

namespace lathe {

/// The state of the Git repository that a folder is in.
struct Checkout {
    std::string commit; ///< "" outside a repository, and before its first commit
    std::string branch; ///< "" for a detached head
    /// A tracked file differs from the commit, or a source file is neither tracked nor ignored.
    bool isDirty = false;
    /// Those changes as a patch, without secrets and files of secrets. It has at most 200 files
    /// and 2 MB.
    std::string diff;
    /// The repository's top folder; the folder itself outside one, and in one that holds all of the
    /// user's home folder.
    Path root;
    std::vector<Path> tracked; ///< relative to `root`, sorted

    static Checkout of(const Path& folder, const KnownSecrets& secrets, const Progress& progress);

    /// For a copy of `folder` alone, such as on a server: `tracked` is then relative to `folder`,
    /// and `root` is empty.
    Checkout narrowedTo(const Path& folder) const;
};

/// Patterns for folders of installed packages and caches, which are nobody's code.
const std::vector<std::string>& foreignCodePatterns();

} // namespace lathe

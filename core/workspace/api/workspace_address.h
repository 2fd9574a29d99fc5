#pragma once

#include "base/files.h"

namespace lathe {

/// Where a workspace is: a folder on this machine, or ssh://[USER@]HOST[:PORT]/PATH.
struct WorkspaceAddress {
    std::string user;
    std::string host; ///< "" for this machine
    int port = 0;     ///< 0 leaves it to ssh's configuration
    /// On a server it may start with "~", and "" is the user's default workspace there.
    Path folder;

    /// Text that does not start with "ssh://" is a folder. Throws InputError, also for a user or a
    /// host that ssh could take for a flag or hand to a shell.
    static WorkspaceAddress parse(const std::string& text);
    /// As parse() takes it.
    std::string text() const;
    bool isRemote() const { return !host.empty(); }

    bool operator==(const WorkspaceAddress&) const = default;
};

} // namespace lathe

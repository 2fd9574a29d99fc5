#pragma once

#include "workspace/api/workspace.h"
#include "workspace/api/workspace_address.h"
#include "workspace/ssh/server_link.h"

namespace lathe {

struct ServerWorkspace {
    std::shared_ptr<Workspace> workspace;
    std::shared_ptr<ServerLink> link;
};

/// Logs in with the user's ssh, and opens the workspace there. It blocks until that has worked, and
/// throws InputError with the cause and the fix if it does not. `programs` is the folder with
/// lathe.
ServerWorkspace connectToServer(const WorkspaceAddress& address, const Path& programs,
                                const ConnectOptions& options, const Progress& progress);

} // namespace lathe

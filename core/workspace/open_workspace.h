#pragma once

#include "workspace/api/workspace.h"
#include "workspace/api/workspace_address.h"

namespace lathe {

/// The workspace in the user's XDG data folder.
Path defaultWorkspaceFolder();
/// The workspace that `chosen` names, else LATHE_WORKSPACE, else the default one.
WorkspaceAddress chosenWorkspace(const std::string& chosen);

/// What a workspace is opened for. Questions about files need no access to its own folder.
enum class WorkspaceUse { Runs, FilesOnly };

/// A workspace on this machine. `programs` is the folder with lathe and lathe-worker. For one on
/// a server, see ssh/ssh_workspace.h.
std::shared_ptr<Workspace> openWorkspace(const Path& folder, const Path& programs,
                                         WorkspaceUse use = WorkspaceUse::Runs);

} // namespace lathe

#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// The workspace's folder: `chosen`, else LATHE_WORKSPACE, else the user's XDG data folder.
Path workspaceFolder(const std::string& chosen);

/// What a workspace is opened for. Questions about files need no access to its own folder.
enum class WorkspaceUse { Runs, FilesOnly };

/// A workspace on this machine. `programs` is the folder with lathe and lathe-worker.
std::shared_ptr<Workspace> openWorkspace(const Path& folder, const Path& programs,
                                         WorkspaceUse use = WorkspaceUse::Runs);

} // namespace lathe

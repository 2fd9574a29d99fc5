#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "workspace/api/workspace_address.h"

namespace lathe {

/// The command that ssh runs on the server, through whatever login shell the user has.
inline constexpr const char* remoteShellCommand = "exec /bin/sh";

/// Has the shell at the other end of the socket `stream` become `lathe serve` for the address's
/// folder, and first installs this version there if it is missing. It reads nothing that lathe
/// serve writes. Returns false if the stream ends or goes silent first. `onLogin` is called when
/// the shell first answers. Throws InputError when the server cannot have this version.
bool startServer(int stream, const WorkspaceAddress& address, const Path& programs,
                 const std::function<void()>& onLogin, const Progress& progress);

} // namespace lathe

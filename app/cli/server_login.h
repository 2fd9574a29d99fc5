#pragma once

#include "workspace/ssh/ssh_workspace.h"

namespace lathe::cli {

/// How long a command waits for a link that has failed.
enum class Patience { Minute, UntilInterrupted };

/// Opens a workspace on a server. ssh's prompts go to the terminal, and news of the link to
/// standard error.
std::shared_ptr<Workspace> logInFromTerminal(const WorkspaceAddress& address, Patience patience);

} // namespace lathe::cli

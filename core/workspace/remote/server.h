#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Calls the method that `request` names, and returns the reply. Whatever goes wrong, a damaged
/// request included, is in the reply.
std::string serveRequest(Workspace& workspace, std::string_view request, const Progress& progress);

} // namespace lathe

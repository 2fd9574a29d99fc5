#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Fetches on this machine what the server could not, and installs it there. `programs` is the
/// folder with this machine's lathe-worker.
///
/// The dependency is the server's word. So this machine's hub token, and what it has cached, serve
/// only a model that Lathe suggests or that `request` names: the bytes of the call that failed.
void supplyDependency(Workspace& server, const Dependency& dependency, std::string_view request,
                      const Path& programs, const Progress& progress);

} // namespace lathe

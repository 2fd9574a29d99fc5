#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Fetches on this machine what the server could not, and installs it there. `programs` is the
/// folder with this machine's lathe-worker.
void supplyDependency(Workspace& server, const Dependency& dependency, const Path& programs,
                      const Progress& progress);

} // namespace lathe

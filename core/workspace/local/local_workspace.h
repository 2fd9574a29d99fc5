#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// The Workspace that works on `folder` itself. `programs` is the folder with lathe and
/// lathe-worker.
std::shared_ptr<Workspace> makeLocalWorkspace(const Path& folder, const Path& programs);

} // namespace lathe

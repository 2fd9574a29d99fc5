#pragma once

#include "system/missing_dependency.h"
#include "workspace/local/upload_store.h"

namespace lathe {

/// As Workspace::installDependency(). `programs` is the folder with lathe-worker.
void installUploadedDependency(const UploadStore& uploads, const Path& programs,
                               const Dependency& dependency, const UploadedTree& tree,
                               const Progress& progress);

} // namespace lathe

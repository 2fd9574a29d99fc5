#pragma once

#include "system/missing_dependency.h"
#include "workspace/local/upload_store.h"

namespace lathe {

/// As Workspace::installDependency(). `programs` is the folder with lathe-worker.
///
/// LibTorch's files are named as in its wheels; without any, this machine fetches it as lathe fetch
/// does. A hub model's tree has its commit as the key, each file as BLOB/NAME, and the names that
/// the repository lacks as its folders.
void installUploadedDependency(const UploadStore& uploads, const Path& programs,
                               const Dependency& dependency, const UploadedTree& tree,
                               const Progress& progress);

} // namespace lathe

#include "workspace/local/dependency_install.h"

namespace lathe {

void installUploadedDependency(const UploadStore&, const Path&, const Dependency&, const UploadedTree&, const Progress&)
{
}

} // namespace lathe

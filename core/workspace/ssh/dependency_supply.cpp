#include "workspace/ssh/dependency_supply.h"

namespace lathe {

void supplyDependency(Workspace&, const Dependency&, const Path&, const Progress&)
{
}

} // namespace lathe

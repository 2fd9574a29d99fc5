#include "system/missing_dependency.h"

namespace lathe {
namespace {

thread_local MissingDependencies* dependencyCollector = nullptr;

} // namespace

MissingDependencies::MissingDependencies()
{
    dependencyCollector = this;
}

MissingDependencies::~MissingDependencies()
{
    dependencyCollector = nullptr;
}

bool MissingDependencies::areCollected()
{
    return dependencyCollector != nullptr;
}

void MissingDependencies::add(const Dependency& dependency)
{
    if (areCollected())
        dependencyCollector->m_all.push_back(dependency);
}

} // namespace lathe

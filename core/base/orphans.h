#pragma once

#include <functional>

namespace lathe {

/// From now on, a process below this one whose parent ends becomes a child of this one.
void adoptOrphans();

/// Asks each child with SIGTERM, waits while `isPatient` says so, and then kills all that is left
/// below this process. No ChildProcess may be alive.
void endChildren(const std::function<bool()>& isPatient);

} // namespace lathe

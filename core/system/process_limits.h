#pragma once

#include <string>

namespace lathe {

/// Serialises this process's umask, niceness, resource limits and CPU affinity for adoptLimits().
std::string describeLimits();

/// Applies another process's describeLimits() to this one, as far as it may: without privileges,
/// niceness does not fall and a hard limit does not rise.
void adoptLimits(const std::string& description);

} // namespace lathe

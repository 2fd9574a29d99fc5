#pragma once

#include <string>

namespace lathe {

/// Lathe's version number, such as "0.1.0".
std::string latheVersion();

} // namespace lathe

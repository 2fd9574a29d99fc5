#pragma once

#include <string>

namespace lathe {

/// Such as "0.1.0".
std::string latheVersion();

} // namespace lathe

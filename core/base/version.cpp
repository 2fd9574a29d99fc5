#include "base/version.h"

namespace lathe {

std::string latheVersion()
{
    return LATHE_VERSION;
}

} // namespace lathe

#include "base/error.h"

#include <cerrno>
#include <cstring>

namespace lathe {

Error systemError(std::string_view action, const std::string& subject)
{
    const int code = errno;
    // Unlike strerror, this does not follow the locale that the window adopts.
    const char* cause = strerrordesc_np(code);
    std::string message =
        std::string(action) + " " + subject + ": " + (cause ? cause : "unknown cause") + ".";
    if (code == ENOSPC || code == EDQUOT)
        message += " The disk is full: free some room and try again.";
    return Error(message);
}

} // namespace lathe

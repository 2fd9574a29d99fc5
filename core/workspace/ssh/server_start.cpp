#include "workspace/ssh/server_start.h"

namespace lathe {

bool startServer(int, const WorkspaceAddress&, const Path&, const std::function<void()>&, const Progress&)
{
    return false;
}

} // namespace lathe

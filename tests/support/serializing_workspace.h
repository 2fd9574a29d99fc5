#pragma once

#include "workspace/remote/remote_workspace.h"
#include "workspace/remote/server.h"

namespace lathe::test {

/// The same workspace as seen over a wire: every call, answer, failure and progress update is
/// turned into bytes and back.
inline std::shared_ptr<Workspace> serializing(const std::shared_ptr<Workspace>& workspace)
{
    return connectWorkspace(
        [workspace](const std::string& request, const Progress& progress) {
            const auto passBack = [&](const ProgressUpdate& update) {
                if (progress.onUpdate)
                    progress.onUpdate(decoded<ProgressUpdate>(encoded(update)));
            };
            return serveRequest(*workspace, request, {passBack, progress.stopRequested});
        },
        "", workspace->location());
}

} // namespace lathe::test

#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Answers for the workspace that `open` gives, on standard input and output, until the client
/// leaves or goes silent. Each request has a thread. It then cancels them, waits for those that
/// must happen once, and ends the process.
[[noreturn]] void serveStandardStreams(const std::function<std::shared_ptr<Workspace>()>& open);

} // namespace lathe

#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Carries one request to serveRequest(), and returns its reply. Meanwhile it passes progress back,
/// and a request to stop on. Several threads call it at once.
using Transport = std::function<std::string(const std::string& request, const Progress&)>;

/// The workspace at the other end of `transport`. With a `host`, that is another machine, to which
/// the local files of jobs are uploaded.
std::shared_ptr<Workspace> connectWorkspace(Transport transport, const std::string& host,
                                            const Path& location);

} // namespace lathe

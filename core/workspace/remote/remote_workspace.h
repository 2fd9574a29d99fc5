#pragma once

#include "workspace/api/workspace.h"

namespace lathe {

/// Carries one request to serveRequest(), and returns its reply. Meanwhile it passes progress back,
/// and a request to stop on. Several threads call it at once.
using Transport = std::function<std::string(const std::string& request, const Progress&)>;

/// The workspace at the other end of `transport`.
std::shared_ptr<Workspace> connectWorkspace(Transport transport);

} // namespace lathe

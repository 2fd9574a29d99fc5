#pragma once

#include "workspace/api/workspace_address.h"

#include <QStringList>

namespace lathe {

/// The names on the Host lines of an ssh configuration and of the files that it includes, without
/// patterns.
QStringList configuredHosts(const QString& configFile);

/// The address that a user means. `server` is HOST or USER@HOST, optionally with :PORT or :FOLDER,
/// or a whole ssh:// address. `folder` and `port` may be empty. Throws InputError.
WorkspaceAddress typedAddress(const QString& server, const QString& folder, const QString& port);

} // namespace lathe

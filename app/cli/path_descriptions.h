#pragma once

#include "commands.h"

// What `lathe inspect` shows of the things that are not tables.
namespace lathe::cli {

/// Prints what the subject is and returns true, unless it can only be a table.
bool describeUnlessTable(Workspace& workspace, const Arguments& arguments);

} // namespace lathe::cli

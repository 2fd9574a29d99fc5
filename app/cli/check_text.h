#pragma once

#include "models/sidecar/checks.h"

namespace lathe::cli {

/// Prints one line for each check, with its message or its value.
void printChecks(const Checks& checks);

} // namespace lathe::cli

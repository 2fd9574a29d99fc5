#pragma once

#include "commands.h"

#include <CLI/App.hpp>

namespace lathe::cli {

using Command = int (*)(const Arguments&);

/// Parsing then fills in `arguments`, and sets `chosen` if there is a subcommand.
void describeCommands(CLI::App& app, Arguments& arguments, Command& chosen);

} // namespace lathe::cli

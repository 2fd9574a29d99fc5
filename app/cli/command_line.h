#pragma once

#include "commands.h"

#include <CLI/CLI.hpp>

namespace lathe::cli {

using Command = int (*)(const Arguments&);

/// The description of every command. Parsing with `app` fills in the other two.
struct DescribedCommands {
    DescribedCommands();
    DescribedCommands(const DescribedCommands&) = delete;
    DescribedCommands& operator=(const DescribedCommands&) = delete;

    CLI::App app;
    Arguments arguments;
    Command chosen = openCommand;
};

/// A command's subcommands, without those that only Lathe itself calls.
std::vector<const CLI::App*> listedCommands(const CLI::App& parent);

} // namespace lathe::cli

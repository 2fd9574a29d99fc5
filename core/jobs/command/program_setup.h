#pragma once

#include "jobs/command/command_job.h"
#include "runs/run_context.h"

namespace lathe {

/// All that one launch starts the user's program with.
struct ProgramSetup {
    std::vector<std::string> words;
    Path directory;
    Environment variables;
    std::vector<std::string> codeSecrets; ///< those in its code, which a traceback would show
    std::vector<File> libraries;          ///< those that LD_PRELOAD names by their descriptors

    /// Records the command and its Python packages, and if the project's code has changed since the
    /// launch, makes the program read it as it was.
    static ProgramSetup of(const CommandJob& job, const RunContext& run);

    /// Executes the program in place of this process. Call it after fork().
    [[noreturn]] void exec() const;
};

} // namespace lathe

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
    std::optional<File> library; ///< lathe-capture.so, if LD_PRELOAD names it by this descriptor

    /// Records the command and its Python packages, and if the project's code has changed since the
    /// launch, makes the run's copy of the project and points the program at it.
    static ProgramSetup of(const CommandJob& job, const RunContext& run);

    /// Executes the program in place of this process. Call it after fork().
    [[noreturn]] void exec() const;
};

} // namespace lathe

#pragma once

#include "nla/nla_resolution.h"
#include "options/job.h"
#include "options/shared_options.h"
#include "system/process.h"

namespace lathe {

/// The options of `job: command`, which runs any program, without a shell.
struct CommandJob {
    static constexpr const char* typeName = "command";

    RunOptions run;
    std::vector<std::string> command;
    Json parameters; ///< the text of each placeholder, by name
    Path directory = ".";
    std::string environment; ///< a Python environment's folder, or ""
    NlaRequest sidecar;
    ComputeOptions compute;
    std::int64_t gpus = 1;

    void describe(OptionSet& set);
    static JobType type();

    /// The command's argv, with its placeholders filled in and the program's absolute path first.
    /// Throws InputError.
    std::vector<std::string> wordsFor(const Path& runFolder, CheckReport& report) const;
    /// wordsFor() with the secrets masked. `program` is its first word.
    std::vector<std::string> shownWords(const Path& runFolder, const std::string& program) const;
    /// This process's environment variables, with the Python environment activated. Throws
    /// InputError if there is no such environment.
    Environment variables() const;
    /// Finds a program as a shell in `directory` would, with variables(). Throws InputError.
    Path findProgram(const std::string& name) const;
};

/// Runs the user's program until it ends or is stopped.
RunState runProgram(RunContext& run);

} // namespace lathe

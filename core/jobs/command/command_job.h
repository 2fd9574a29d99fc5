#pragma once

#include "nla/nla_resolution.h"
#include "options/job.h"
#include "options/shared_options.h"

namespace lathe {

/// The options of `job: command`, which runs any program, without a shell.
struct CommandJob {
    static constexpr const char* typeName = "command";

    RunOptions run;
    std::vector<std::string> command;
    Json parameters; ///< the text of each placeholder, by name
    Path directory = ".";
    NlaRequest sidecar;
    ComputeOptions compute;
    std::int64_t gpus = 1;

    void describe(OptionSet& set);
    static JobType type();

    /// The command's argv, with its placeholders filled in and the program's absolute path first.
    /// Throws InputError.
    std::vector<std::string> wordsFor(const Path& runFolder, CheckReport& report) const;
    /// The command as one line for the log, with its secrets masked. `program` is the first word of
    /// wordsFor().
    std::string shownLine(const Path& runFolder, const std::string& program) const;
};

/// Runs the user's program until it ends or is stopped.
RunState runProgram(RunContext& run);

} // namespace lathe

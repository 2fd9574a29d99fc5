#pragma once

#include "base/progress.h"
#include "system/process.h"

namespace lathe {

/// What a program that has ended wrote to its standard output.
struct ProgramOutput {
    int status = 0; ///< -1 if it was cut short, by a signal or by a limit
    std::string text;
};

struct OutputLimits {
    std::size_t bytes = 256'000'000;
    double seconds = 600;
};

/// Runs `command`, whose first word is a path, and waits for it.
ProgramOutput outputOf(const std::vector<std::string>& command, const Environment& environment,
                       const OutputLimits& limits, const Progress& progress);

/// Runs Git in `folder`. The status is 127 if it is not installed.
ProgramOutput runGit(const Path& folder, const std::vector<std::string>& words,
                     const Progress& progress, const OutputLimits& limits = {});

} // namespace lathe

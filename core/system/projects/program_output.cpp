#include "system/projects/program_output.h"

#include "base/clock.h"

#include <array>
#include <poll.h>
#include <unistd.h>

namespace lathe {

ProgramOutput outputOf(const std::vector<std::string>& command, const Environment& environment,
                       const OutputLimits& limits, const Progress& progress)
{
    auto [ours, theirs] = makeChannel();
    ChildProcess child(command, {{STDOUT_FILENO, theirs.number()}}, environment);
    theirs = {};
    std::string text;
    const Stopwatch sinceStart;
    for (std::array<char, 1 << 16> block{};;) {
        progress.throwIfStopped();
        if (text.size() > limits.bytes || sinceStart.seconds() > limits.seconds)
            return {-1, text};
        if (pollfd watched{ours.number(), POLLIN, 0}; poll(&watched, 1, 100) <= 0)
            continue;
        const ssize_t got = read(ours.number(), block.data(), block.size());
        if (got <= 0)
            break;
        text.append(block.data(), static_cast<std::size_t>(got));
    }
    const ChildProcess::Exit exit = child.wait();
    return {exit.signal != 0 ? -1 : exit.status, text};
}

ProgramOutput runGit(const Path& folder, const std::vector<std::string>& words,
                     const Progress& progress, const OutputLimits& limits)
{
    std::vector<std::string> command{"/usr/bin/env", "git", "-C",
                                     folder,         "-c",  "core.fsmonitor=false"};
    command.insert(command.end(), words.begin(), words.end());
    Environment environment = currentEnvironment();
    for (const char* name : {"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"})
        environment.erase(name);
    environment["GIT_OPTIONAL_LOCKS"] = "0"; // or a look could make the user's own commit fail
    return outputOf(command, environment, limits, progress);
}

} // namespace lathe

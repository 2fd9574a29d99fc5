#include "commands.h"
#include "run_text.h"
#include "terminal.h"

#include "system/process.h"

#include "base/numbers.h"
#include "base/strings.h"
#include <csignal>
#include <iostream>
#include <thread>

namespace lathe::cli {
namespace {

bool hasFailed(const RunSummary& run)
{
    return run.state == RunState::Failed || run.state == RunState::Crashed;
}

int concludeWith(const RunSummary& run, const Arguments& arguments)
{
    printRun(run, arguments.json);
    return hasFailed(run) ? 1 : 0;
}

/// Over a link, each look at a run costs a round trip and some bytes.
std::chrono::milliseconds pollInterval(const Workspace& workspace)
{
    return std::chrono::milliseconds(workspace.host().empty() ? 50 : 250);
}

int printJoinCommand(Workspace& workspace, const RunSummary& run, bool json)
{
    const std::string program = workspace.host().empty()
                                    ? siblingProgram("lathe").string()
                                    : workspace.diagnose().at("program").get<std::string>();
    const std::vector<std::string> words{program, "join", run.folder};
    const std::string line = shellWord(words[0]) + " join " + shellWord(words[2]);
    Json answer = toJson(run);
    answer["command"] = words;
    std::cerr << "Prepared the run " << run.id << ". Give this command to torchrun --no-python:\n";
    if (json)
        printJson(answer);
    else
        std::cout << line << '\n';
    return 0;
}

/// Waits for a sweep's runs. Ctrl-C ends the waiting, and not the runs.
int waitForSweep(Workspace& workspace, std::vector<RunSummary> runs, bool json)
{
    ProgressLine line;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        while (isActive((runs[i] = workspace.summary(runs[i].id)).state)) {
            line.show(ProgressUpdate{msg("Runs that have ended"), static_cast<std::int64_t>(i),
                                     std::ssize(runs)});
            std::this_thread::sleep_for(2 * pollInterval(workspace));
        }
        line.print(runs[i].labels.name + " " + stateName(runs[i].state) + ".\n");
    }
    printRuns(runs, {}, json);
    return std::ranges::any_of(runs, hasFailed) ? 1 : 0;
}

/// Shows the log from `logOffset` and the progress until the run has ended. Once
/// catchStopSignals() is in force, the first signal stops the run and the second kills it.
RunSummary follow(Workspace& workspace, const std::string& id, std::uint64_t logOffset)
{
    std::signal(SIGPIPE, SIG_IGN);
    ProgressLine line;
    for (int handled = 0;; std::this_thread::sleep_for(pollInterval(workspace))) {
        if (const int signals = stopSignals(); signals > handled) {
            handled = signals;
            workspace.requestStop(id, signals > 1 ? StopMode::Kill : StopMode::WithCheckpoint);
            if (signals == 1)
                line.print("Stopping with a checkpoint. Press Ctrl-C again to stop without.\n");
        }
        RunSummary run = workspace.summary(id);
        logOffset =
            readLog(workspace, id, logOffset, [&](const std::string& text) { line.print(text); });
        if (!isActive(run.state))
            return run;
        line.show(run.progress);
    }
}

int followLaunch(Workspace& workspace, const RunSummary& run, std::uint64_t logOffset,
                 const Arguments& arguments)
{
    if (!arguments.detach && !arguments.launch.isExternal)
        return concludeWith(follow(workspace, run.id, logOffset), arguments);
    readLog(workspace, run.id, logOffset,
            [](const std::string& text) { std::cerr << printableLines(text); });
    return arguments.launch.isExternal && !hasFailed(run)
               ? printJoinCommand(workspace, run, arguments.json)
               : concludeWith(run, arguments);
}

} // namespace

int launchAndFollow(Workspace& workspace, const Job& job, const Arguments& arguments)
{
    catchStopSignals();
    const RunSummary run = workspace.launch(job, arguments.launch, ProgressLine().asProgress());
    if (!arguments.launch.isExternal)
        std::cerr << (run.state == RunState::Queued ? "Queued" : "Started") << " the run " << run.id
                  << ". It goes on if this terminal closes.\n";
    return followLaunch(workspace, run, 0, arguments);
}

int runCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open(Patience::UntilInterrupted);
    return launchAndFollow(*workspace, arguments.readJob(*workspace), arguments);
}

int sweepCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open(Patience::UntilInterrupted);
    const std::vector<RunSummary> runs =
        workspace->sweep(arguments.readJob(*workspace), arguments.launch, arguments.sweep,
                         ProgressLine().asProgress());
    std::cerr << "Queued " << countOf(std::ssize(runs), "run").english() << " as the sweep "
              << runs.front().labels.sweep << ". It goes on if this terminal closes.\n";
    if (arguments.wait)
        return waitForSweep(*workspace, runs, arguments.json);
    printRuns(runs, {}, arguments.json);
    return 0;
}

int nextCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open(Patience::UntilInterrupted);
    const RunSummary run = arguments.runIn(*workspace);
    const auto job = workspace->details(run.id).nextJob;
    if (!job)
        throw InputError(
            msg("The run %1 is a %2 %3 run. Only a finished corpus or tokenizer has a next step.",
                run.id, stateName(run.state), run.job));
    return launchAndFollow(*workspace, *job, arguments);
}

int forkCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open(Patience::UntilInterrupted);
    const std::string id = arguments.runIn(*workspace).id;
    return launchAndFollow(*workspace, workspace->forkJob({id, arguments.step}), arguments);
}

int resumeCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open(Patience::UntilInterrupted);
    const std::string id = arguments.runIn(*workspace).id;
    const std::uint64_t logOffset = workspace->log(id, LogPiece::atEnd).end;
    catchStopSignals();
    const RunSummary run = workspace->resume(id, arguments.launch, ProgressLine().asProgress());
    return followLaunch(*workspace, run, logOffset, arguments);
}

int stopCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const StopMode mode = arguments.kill ? StopMode::Kill : StopMode::WithCheckpoint;
    if (const auto sweep = sweepNamed(workspace->list(), arguments.subject); !sweep.empty()) {
        // From the back, so that no run starts in the place of one that has just stopped.
        for (auto run = sweep.rbegin(); run != sweep.rend(); ++run)
            workspace->requestStop(run->id, mode);
        return waitForSweep(*workspace, sweep, arguments.json);
    }
    const std::string id = arguments.runIn(*workspace).id;
    const std::uint64_t logOffset = workspace->log(id, LogPiece::atEnd).end;
    workspace->requestStop(id, mode);
    return concludeWith(follow(*workspace, id, logOffset), arguments);
}

int waitCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open(Patience::UntilInterrupted);
    const std::vector<RunSummary> all = workspace->list();
    if (const auto sweep = sweepNamed(all, arguments.subject); !sweep.empty())
        return waitForSweep(*workspace, sweep, arguments.json);
    const std::string id = findRun(all, arguments.subject).id;
    return concludeWith(follow(*workspace, id, workspace->log(id, LogPiece::atEnd).end), arguments);
}

int deleteCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = arguments.runIn(*workspace).id;
    const Path trash = workspace->setTrashed({id, arguments.step}, true);
    printAnswer(arguments.json, {{"id", id}, {"folder", trash.string()}},
                "Moved it to " + trash.string() + ".");
    return 0;
}

} // namespace lathe::cli

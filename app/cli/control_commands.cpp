#include "commands.h"
#include "run_text.h"
#include "terminal.h"

#include "base/process.h"

#include <csignal>
#include <iostream>
#include <thread>

namespace lathe::cli {
namespace {

int concludeWith(const RunSummary& run, const Arguments& arguments)
{
    printRun(run, arguments.json);
    return run.state == RunState::Failed || run.state == RunState::Crashed ? 1 : 0;
}

/// Shows the log from `logOffset` and the progress until the run has ended. Once
/// catchStopSignals() is in force, the first signal stops the run and the second kills it.
RunSummary follow(Workspace& workspace, const std::string& id, std::uint64_t logOffset)
{
    std::signal(SIGPIPE, SIG_IGN);
    ProgressLine line;
    for (int handled = 0;; std::this_thread::sleep_for(std::chrono::milliseconds(50))) {
        if (const int signals = stopSignals(); signals > handled) {
            handled = signals;
            workspace.requestStop(id, signals > 1 ? StopMode::Kill : StopMode::WithCheckpoint);
            if (signals == 1)
                line.print("Stopping with a checkpoint. Press Ctrl-C again to stop without.\n");
        }
        RunSummary run = workspace.summary(id);
        const LogPiece piece = workspace.log(id, logOffset);
        logOffset = piece.end;
        line.print(piece.text);
        if (!isActive(run.state))
            return run;
        line.show(run.progress);
    }
}

int followLaunch(Workspace& workspace, const RunSummary& run, std::uint64_t logOffset,
                 const Arguments& arguments)
{
    if (!arguments.detach)
        return concludeWith(follow(workspace, run.id, logOffset), arguments);
    std::cerr << printableLines(workspace.log(run.id, logOffset).text);
    return concludeWith(run, arguments);
}

int launchAndFollow(Workspace& workspace, const Job& job, const Arguments& arguments)
{
    catchStopSignals();
    const RunSummary run = workspace.launch(job, arguments.launch, ProgressLine().asProgress());
    std::cerr << "Started the run " << run.id << ". It goes on if this terminal closes.\n";
    return followLaunch(workspace, run, 0, arguments);
}

} // namespace

int runCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    return launchAndFollow(*workspace, arguments.readJob(), arguments);
}

int nextCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const RunSummary run = findRun(workspace->list(), arguments.subject);
    const auto job = workspace->details(run.id).nextJob;
    if (!job)
        throw InputError("The run " + run.id + " is a " + stateName(run.state) + " " + run.job +
                         " run. Only a finished corpus or tokenizer has a next step.");
    return launchAndFollow(*workspace, *job, arguments);
}

int forkCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = findRun(workspace->list(), arguments.subject).id;
    return launchAndFollow(*workspace, workspace->forkJob(id, arguments.step), arguments);
}

int resumeCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = findRun(workspace->list(), arguments.subject).id;
    const std::uint64_t logOffset = workspace->log(id, 0).end;
    catchStopSignals();
    const RunSummary run = workspace->resume(id, arguments.launch, ProgressLine().asProgress());
    return followLaunch(*workspace, run, logOffset, arguments);
}

int stopCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = findRun(workspace->list(), arguments.subject).id;
    const std::uint64_t logOffset = workspace->log(id, 0).end;
    workspace->requestStop(id, arguments.kill ? StopMode::Kill : StopMode::WithCheckpoint);
    return concludeWith(follow(*workspace, id, logOffset), arguments);
}

int waitCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = findRun(workspace->list(), arguments.subject).id;
    return concludeWith(follow(*workspace, id, workspace->log(id, 0).end), arguments);
}

int deleteCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    const std::string id = findRun(workspace->list(), arguments.subject).id;
    Path trash = workspace->location() / "trash" / id;
    if (arguments.step)
        trash = workspace->trashCheckpoint(id, *arguments.step);
    else
        workspace->moveToTrash(id);
    if (arguments.json)
        printJson({{"id", id}, {"folder", trash.string()}});
    else
        printTable({{"Moved it to " + trash.string() + "."}});
    return 0;
}

} // namespace lathe::cli

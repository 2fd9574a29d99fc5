#include "base/strings.h"
#include "commands.h"
#include "scheduler/libtorch_fetch.h"
#include "scheduler/slurm/slurm_batch.h"
#include "scheduler/slurm/slurm_tasks.h"
#include "scheduler/slurm/slurm_watcher.h"
#include "scheduler/supervisor.h"
#include "terminal.h"
#include <iostream>

namespace lathe::cli {
namespace {

int printQueue(const QueueView& queue, bool json)
{
    if (json) {
        printJson(queue.toJson());
        return 0;
    }
    Rows rows{{"PLACE", "ID", "STATUS", "NAME"}};
    for (const QueueView::Entry& entry : queue.entries)
        rows.push_back({entry.position > 0 ? std::to_string(entry.position) : "", entry.id,
                        entry.status.english(), entry.name});
    if (queue.entries.empty())
        std::cout << "The queue is empty.\n";
    else
        printTable(rows);
    if (queue.isPaused)
        std::cout << "It is paused. To go on: lathe queue resume\n";
    return 0;
}

} // namespace

int queueCommand(const Arguments& arguments)
{
    return printQueue(arguments.open()->queue({}), arguments.json);
}

int pauseQueueCommand(const Arguments& arguments)
{
    return printQueue(arguments.open()->queue({.paused = true}), arguments.json);
}

int resumeQueueCommand(const Arguments& arguments)
{
    return printQueue(arguments.open()->queue({.paused = false}), arguments.json);
}

int moveInQueueCommand(const Arguments& arguments)
{
    const auto workspace = arguments.open();
    return printQueue(workspace->queue({.movedRun = arguments.runIn(*workspace).id,
                                        .position = arguments.position}),
                      arguments.json);
}

int joinCommand(const Arguments& arguments)
{
    const RunFolder run(
        std::filesystem::weakly_canonical(resolvePath(arguments.subject, ".") / "run.json")
            .parent_path());
    // This machine may not share a cache with the one that prepared the run.
    if (run.record().state != RunState::Finished)
        provideLibTorchFor(run.job(), programsFolder(), ProgressLine().asProgress());
    const Outcome outcome = superviseOneRank(run);
    if (!outcome.error.empty())
        throw Error(outcome.error);
    if (arguments.json)
        printJson({{"state", stateName(outcome.state)}});
    else
        std::cerr << "The run " << stateName(outcome.state) << ".\n";
    return 0;
}

int slurmJobCommand(const Arguments& arguments)
{
    const auto outcome = superviseSlurmJob({RunFolder(arguments.subject), arguments.folder});
    if (!outcome) {
        std::cerr << "The run was stopped or launched again, so this job has nothing to do.\n";
        return 0;
    }
    std::cerr << "The run is now " << stateName(outcome->state) << ".\n";
    return outcome->state == RunState::Failed || outcome->state == RunState::Crashed ? 1 : 0;
}

int slurmTaskCommand(const Arguments& arguments)
{
    superviseSlurmTask({RunFolder(arguments.subject), arguments.folder});
    return 0;
}

int slurmWatchCommand(const Arguments& arguments)
{
    watchSlurmInBackground(arguments.subject);
    return 0;
}

} // namespace lathe::cli

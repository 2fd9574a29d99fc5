#include "workspace/local/stop_request.h"

#include "base/clock.h"
#include "base/name_words.h"
#include "scheduler/slurm/slurm_queue.h"
#include "system/file_lock.h"
#include "system/process_table.h"

#include <csignal>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

/// A supervisor that is well answers a kill within a tenth of a second.
constexpr double secondsForSupervisor = 3;
constexpr double secondsForKilledProcesses = 10;

/// The run's supervisor and workers on this machine. No process id is stored: they are the ones
/// that hold its lock. A window or a command that holds it for a moment is not among them.
std::vector<ProcessHandle> supervisorAndWorkersOf(const RunFolder& run)
{
    std::vector<ProcessHandle> found;
    for (const ProcessEntry& entry : listProcesses()) {
        ProcessHandle process(entry.pid);
        const std::vector<std::string> words = process.arguments();
        const bool isWorker = Path(words.front()).filename() == "lathe-worker";
        const bool supervisesOrWorks =
            words.size() > 2 && isListed(words[1], "supervise join work");
        if ((isWorker || supervisesOrWorks) && process.holdsLock(run.lockFile()))
            found.push_back(std::move(process));
    }
    return found;
}

bool holdsWithin(double seconds, const std::function<bool()>& condition)
{
    for (const Stopwatch waited; !condition();
         std::this_thread::sleep_for(std::chrono::milliseconds(20))) {
        if (waited.seconds() > seconds)
            return false;
    }
    return true;
}

/// Adds all that `processes` have started. Each is suspended, so that it starts no more.
void suspendDescendants(std::vector<ProcessHandle>& processes)
{
    const auto isKnown = [&](int pid) {
        return std::ranges::any_of(processes, [&](const ProcessHandle& known) {
            return known.pid() == pid && known.signal(0);
        });
    };
    for (std::size_t before = 0; std::exchange(before, processes.size()) < processes.size();) {
        for (const ProcessEntry& entry : listProcesses()) {
            if (entry.pid == getpid() || !isKnown(entry.parent) || isKnown(entry.pid))
                continue;
            if (ProcessHandle child(entry.pid); isKnown(child.parent()) && child.signal(SIGSTOP))
                processes.push_back(std::move(child));
        }
    }
}

/// Does the work of a supervisor that does not answer a kill.
void killIfFrozen(const RunFolder& run, const RunQueue& queue)
{
    std::vector<ProcessHandle> processes = supervisorAndWorkersOf(run);
    if (holdsWithin(secondsForSupervisor, [&] {
            std::erase_if(processes, [&](const ProcessHandle& process) {
                return !process.holdsLock(run.lockFile());
            });
            return processes.empty();
        }))
        return;
    for (const ProcessHandle& process : processes)
        process.signal(SIGSTOP);
    try {
        // Once it has recorded the end, a supervisor's children are the queue's next runs.
        if (isActive(run.record().state)) {
            suspendDescendants(processes);
            run.log("Killed on request, with its supervisor, which did not answer.");
            run.recordEnd(RunState::Stopped, {}); // first, or the run would show as crashed
        }
    } catch (const Error& error) {
        run.log(error.what());
    }
    for (const ProcessHandle& process : processes)
        process.signal(SIGKILL);
    if (!holdsWithin(secondsForKilledProcesses, [&] {
            return std::ranges::none_of(
                processes, [](const ProcessHandle& process) { return process.parent() != 0; });
        }))
        throw Error(msg("The processes of the run %1 were killed, but have not ended. They may be "
                        "waiting for a disk or a device.",
                        run.id()));
    queue.advance();
}

/// A job that has started sees the request's file. Any other is cancelled by the watcher.
void stopSlurmRun(const RunFolder& run, const RunQueue& queue, StopMode mode)
{
    const auto submission = SlurmSubmission::of(run, run.record());
    if (submission && !SlurmQueue::withdraw(*submission))
        File::create(mode == StopMode::Kill ? run.killFile() : run.stopFile());
    queue.wake();
}

} // namespace

void askToStop(const RunFolder& run, const RunQueue& queue, StopMode mode)
{
    const bool isSlurms = isWithSlurm(run);
    if (!isSlurms && !FileLock::isHeld(run.lockFile()) && !hasTicket(run))
        return;
    try {
        File::create(run.haltFile());
    } catch (const Error&) {
        // A full disk must not keep a run in the queue.
    }
    if (isSlurms)
        return stopSlurmRun(run, queue, mode);
    // A frozen supervisor may hold the queue's lock, so that is taken only for a run that waits.
    const RunState state = readRunSummary(run).state;
    if (state != RunState::Running && state != RunState::Stopping && queue.withdraw(run)) {
        queue.advance();
        return;
    }
    File::create(mode == StopMode::Kill ? run.killFile() : run.stopFile());
    if (mode == StopMode::Kill)
        killIfFrozen(run, queue);
}

} // namespace lathe

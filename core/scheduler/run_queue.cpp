#include "scheduler/run_queue.h"
#include "base/numbers.h"
#include "base/secrets/known_secrets.h"
#include "base/strings.h"
#include "runs/run_context.h"
#include "runs/run_secrets.h"
#include "scheduler/slurm/slurm_queue.h"
#include "scheduler/workspace_folder.h"
#include <set>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

void dropTicket(const RunFolder& run)
{
    forgetEnvironment(run);
    std::error_code ignored;
    std::filesystem::remove(QueueTicket::fileOf(run), ignored);
}

void showStage(const RunFolder& run, const Message& stage)
{
    RunProgress progress = run.progress();
    progress.stage = stage;
    run.write(progress, Sync::No);
}

bool stopIfWaiting(const RunFolder& run)
{
    const auto lock = FileLock::tryAcquire(run.lockFile());
    if (!lock || run.record().state != RunState::Queued)
        return false;
    run.recordEnd(RunState::Stopped, {});
    dropTicket(run);
    return true;
}

void planOnThisMachine(std::vector<QueueTicket>& tickets)
{
    std::vector<Claim*> claims;
    std::set<std::string> ids;
    std::int64_t cores = 1; // from the tickets, since this process may be bound to fewer
    for (QueueTicket& ticket : tickets) {
        if (ticket.claim.isRunning ? ticket.host != hostName() : !ticket.isOurs())
            continue;
        claims.push_back(&ticket.claim);
        cores = std::max(cores, ticket.usableCores);
        if (!ticket.claim.isRunning)
            ids.insert(ticket.claim.needs.among.begin(), ticket.claim.needs.among.end());
    }
    std::map<std::string, Gpu> gpus;
    for (const std::string& id : ids) {
        if (const auto gpu = findGpu(id))
            gpus[id] = *gpu;
    }
    planQueue(claims, cores, gpus);
}

/// Runs a command that forks into the background, and waits only for its first process.
void startDetached(const std::vector<std::string>& command, const FileLock& lock,
                   const Environment& environment)
{
    const ChildProcess::Exit exit =
        ChildProcess(command, {{lockDescriptor, lock.descriptor()}}, environment).wait();
    if (exit.status != 0 || exit.signal != 0)
        throw Error(msg("The supervisor %1 did not start.", command.front()));
}

/// The devices that a running claim has, such as "GPU 0, 1" or "4 cores".
Message devicesOf(const Claim& claim)
{
    std::vector<std::string> numbers;
    for (const Gpu& gpu : claim.gpus.empty() ? std::vector<Gpu>() : surveyGpus().gpus) {
        if (std::ranges::count(claim.gpus, gpu.id) > 0)
            numbers.push_back(std::to_string(gpu.number));
    }
    if (!numbers.empty())
        return msg("GPU %1", joined(numbers, ", "));
    if (claim.needs.gpus > 0)
        return countOf(claim.needs.gpus, "GPU");
    return claim.needs.cores == DeviceNeeds::everyCore ? msg("every core")
                                                       : countOf(claim.needs.cores, "core");
}

Message statusOf(const QueueTicket& ticket)
{
    const Claim& claim = ticket.claim;
    const Message status = claim.isRunning          ? msg("Running with %1", devicesOf(claim))
                           : claim.obstacle.empty() ? msg("Waiting")
                                                    : claim.obstacle;
    return ticket.host == hostName() || ticket.isExternal ? status
                                                          : msg("%1 on %2", status, ticket.host);
}

} // namespace

Json QueueView::toJson() const
{
    Json runs = Json::array();
    for (const Entry& entry : entries)
        runs.push_back({{"id", entry.id},
                        {"name", entry.name},
                        {"position", entry.position > 0 ? Json(entry.position) : Json()},
                        {"status", entry.status.english()}});
    return {{"paused", isPaused}, {"runs", runs}};
}

Path RunQueue::queueProcessLockFile() const
{
    return folder() / (".keeper-" + hostName() + "-" + std::to_string(getuid()));
}

FileLock RunQueue::lock() const
{
    createWorkspaceFolder(m_workspace);
    createFolders(folder());
    return FileLock::acquire(folder() / ".lock");
}

std::vector<QueueTicket> RunQueue::tickets(std::vector<RunFolder>* stale) const
{
    std::vector<QueueTicket> found;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(folder(), missing)) {
        if (entry.path().extension() != ".json")
            continue;
        const RunFolder run(m_workspace / "runs" / entry.path().stem());
        try {
            QueueTicket ticket = QueueTicket::read(run);
            ticket.claim.isRunning = run.record().state != RunState::Queued;
            if (!ticket.claim.isRunning || FileLock::isHeld(run.lockFile()))
                found.push_back(std::move(ticket));
            else if (stale != nullptr)
                stale->push_back(run);
        } catch (const InputError&) {
            // Such a run shows as failed, with the damaged file's name, and halts no other.
            if (stale != nullptr && !std::filesystem::exists(run.path(), missing))
                stale->push_back(run);
        }
    }
    std::ranges::sort(found, {}, [](const QueueTicket& ticket) {
        return std::pair(!ticket.claim.isRunning, ticket.place);
    });
    return found;
}

void RunQueue::add(const RunFolder& run, const std::optional<DeviceNeeds>& needs) const
{
    QueueTicket ticket = QueueTicket::issue(run);
    ticket.isExternal = !needs;
    ticket.claim.needs = needs.value_or(DeviceNeeds());
    ticket.claim.obstacle = needs ? Message() : msg("Waiting for its ranks to be launched");
    if (needs)
        keepEnvironment(run);
    showStage(run, ticket.claim.obstacle);
    const FileLock held = lock();
    ticket.write();
}

void RunQueue::release(const RunFolder& run) const
{
    const FileLock held = lock();
    dropTicket(run);
}

bool RunQueue::withdraw(const RunFolder& run) const
{
    if (!hasTicket(run))
        return false;
    const FileLock held = lock();
    return stopIfWaiting(run);
}

bool RunQueue::advance() const
{
    if (!std::filesystem::exists(folder()))
        return false;
    const FileLock held = lock();
    std::vector<RunFolder> stale;
    std::vector<QueueTicket> all = tickets(&stale);
    std::ranges::for_each(stale, dropTicket);
    // A stop that came while the run was being launched has left its file.
    std::erase_if(all, [](const QueueTicket& ticket) {
        return !ticket.claim.isRunning && ticket.run.isAskedToStop() && stopIfWaiting(ticket.run);
    });

    const std::vector<QueueTicket> before = all;
    planOnThisMachine(all);
    const bool paused = isPaused();
    bool anyLeft = false;
    for (std::size_t i = 0; i < all.size(); ++i) {
        Claim& claim = all[i].claim;
        if (claim.isRunning || !all[i].isOurs())
            continue;
        claim.obstacle = paused ? msg("Waiting, because the queue is paused") : claim.obstacle;
        // A run that waits, or that cannot be started just now, is left for the queue process.
        anyLeft = ((!claim.obstacle.empty() || !start(all[i])) && !paused) || anyLeft;
        if (claim.obstacle.empty() ||
            claim.obstacle.english() == before[i].claim.obstacle.english())
            continue;
        try {
            all[i].write();
            showStage(all[i].run, claim.obstacle);
            all[i].run.log(claim.obstacle.english() + ".");
        } catch (const Error&) {
            // On a full disk the run waits without saying why.
        }
    }
    if (anyLeft)
        startQueueProcess();
    return anyLeft;
}

bool RunQueue::start(QueueTicket& ticket) const
{
    const RunFolder& run = ticket.run;
    try {
        const auto runLock = FileLock::tryAcquire(run.lockFile());
        if (!runLock)
            return false;
        RunRecord record = run.record();
        if (record.state != RunState::Queued)
            return true;
        try {
            Environment environment = keptEnvironment(run);
            if (!ticket.claim.gpus.empty())
                environment["CUDA_VISIBLE_DEVICES"] = joined(ticket.claim.gpus, ",");
            ticket.write();
            showStage(run, {});
            record.state = RunState::Running;
            run.write(record);
            forgetEnvironment(run);
            startDetached({m_programs / "lathe", "supervise", run.path()}, *runLock, environment);
        } catch (const Error& error) {
            run.recordEnd(RunState::Failed, error.message());
            dropTicket(run);
        }
    } catch (const Error& error) {
        run.log(error.what());
        dropTicket(run);
    }
    return true;
}

void RunQueue::startQueueProcess() const
{
    if (const auto queueProcess = FileLock::tryAcquire(queueProcessLockFile()))
        startDetached({m_programs / "lathe", "keep", m_workspace}, *queueProcess,
                      currentEnvironment());
}

void RunQueue::wake() const
{
    SlurmQueue(m_workspace, m_programs).wake();
    try {
        if (!isPaused() && !FileLock::isHeld(queueProcessLockFile()) &&
            std::ranges::any_of(tickets(), [](const QueueTicket& ticket) {
                return !ticket.claim.isRunning && ticket.isOurs();
            }))
            advance();
    } catch (const std::exception&) {
        // A workspace that cannot be written can still be looked at.
    }
}

void RunQueue::setPaused(bool paused) const
{
    if (const FileLock held = lock(); paused)
        replaceFile(folder() / "paused", "");
    else
        std::filesystem::remove(folder() / "paused");
    for (const SlurmSubmission& submission : SlurmSubmission::withTickets(m_workspace))
        submission.announceChange(); // its reason to wait may be the pause
    advance();
}

void RunQueue::move(const RunFolder& run, std::size_t position) const
{
    if (isWithSlurm(run))
        throw InputError(msg("The run %1 is a Slurm job, so Slurm decides its place.", run.id()));
    {
        const FileLock held = lock();
        std::vector<QueueTicket> line = tickets();
        std::erase_if(line, [](const QueueTicket& ticket) { return ticket.claim.isRunning; });
        const auto from = std::ranges::find(line, run.id(),
                                            [](const QueueTicket& each) { return each.run.id(); });
        if (from == line.end())
            throw InputError(msg("The run %1 is not waiting in the queue.", run.id()));
        const auto to =
            line.begin() +
            std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(position), 1, std::ssize(line)) -
            1;
        for (auto other = from; other != to;) {
            other += to > from ? 1 : -1;
            std::swap(from->place, other->place);
            other->write();
        }
        from->write();
    }
    advance();
}

QueueView RunQueue::view() const
{
    QueueView view{isPaused()};
    std::size_t position = 0;
    for (const QueueTicket& ticket : tickets()) {
        QueueView::Entry entry{ticket.run.id(), ticket.run.id(),
                               ticket.claim.isRunning ? 0 : ++position, statusOf(ticket)};
        try {
            entry.name = KnownSecrets(secretsOf(ticket.run)).masked(ticket.run.labels().name);
        } catch (const InputError&) {
            // The id stands in for the name, and the run's own page names the damage.
        }
        view.entries.push_back(entry);
    }
    SlurmQueue(m_workspace, m_programs).addTo(view);
    return view;
}

void keepQueueInBackground(const Path& workspace)
{
    if (!forkIntoBackground())
        return;
    const RunQueue queue(workspace, programsFolder());
    for (bool anyLeft = true; anyLeft && stopSignals() == 0;) {
        std::this_thread::sleep_for(std::chrono::seconds(1));
        try {
            anyLeft = queue.advance();
        } catch (const std::exception&) {
            // A passing failure, such as a lock that is held too long: the next round tries again.
        }
    }
    close(lockDescriptor);
    if (stopSignals() == 0)
        queue.wake(); // for a run that was added while this one still counted as its queue process
    _exit(0);
}

} // namespace lathe

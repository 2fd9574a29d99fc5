#include "scheduler/slurm/slurm_watcher.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "scheduler/slurm/slurm_endings.h"
#include "scheduler/slurm/slurm_queue.h"

#include <set>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

constexpr double shortestPauseSeconds = 10;
constexpr double longestPauseSeconds = 60;
/// Slurm needs a moment to find a new job's reason, and a supervisor to answer a kill.
constexpr double secondsToSettle = 2;

/// One line of squeue's answer.
struct ListedJob {
    std::int64_t id = 0;
    std::string state;
    std::string reason;
    std::string command;
};

std::vector<ListedJob> parseJobList(const std::string& text)
{
    std::vector<ListedJob> jobs;
    for (const std::string& line : splitAt(text, '\n')) {
        const std::vector<std::string> fields = splitAt(line, '|');
        if (const auto id = parseInteger(trimmed(fields.front())); id && fields.size() >= 4)
            jobs.push_back(
                {*id, std::string(trimmed(fields[1])), printable(trimmed(fields[2])), line});
        else if (!jobs.empty() && fields.size() < 4)
            jobs.back().command += line; // its path has a line break
    }
    return jobs;
}

bool hasSettled(const Path& file)
{
    return pathExists(file) &&
           std::abs(wallTime() - FileStamp::of(file).seconds()) > secondsToSettle;
}

/// A submission as it was before Slurm was asked, so that the answer is never older than this.
struct Watched {
    SlurmSubmission submission;
    bool isActive = false;
    std::int64_t job = 0;
    std::int64_t starts = 0;

    bool hasScriptOf(const ListedJob& listed) const
    {
        return listed.command.find(submission.scriptFile().filename()) != std::string::npos;
    }

    /// Its job in the list, or null. A submission that was repeated may have several.
    const ListedJob* findIn(const std::vector<ListedJob>& jobs) const
    {
        const ListedJob* found = nullptr;
        for (const ListedJob& listed : jobs) {
            if ((listed.id == job || hasScriptOf(listed)) &&
                (found == nullptr || isFinalSlurmState(found->state) ||
                 (listed.id == job && !isFinalSlurmState(listed.state))))
                found = &listed;
        }
        return found;
    }
};

/// The outcome of a run whose job is over and has recorded none. `state` is "" if Slurm has
/// forgotten the job.
Outcome outcomeOfSilentJob(const SlurmSubmission& submission, std::int64_t job,
                           const std::string& state)
{
    const RunFolder& run = submission.run();
    if (pathExists(run.haltFile()))
        return {RunState::Stopped};
    const bool isRunning = run.record().state != RunState::Queued;
    const SlurmEnding noticed = isRunning || submission.starts().count == 0
                                    ? endingInOutput(submission.recentOutput())
                                    : SlurmEnding::None;
    const SlurmEnding ending =
        noticed == SlurmEnding::Memory || state.empty() ? noticed : endingOfState(state);
    if (ending != SlurmEnding::None)
        return outcomeOfEnding(ending, job, run);
    if (isRunning)
        return {RunState::Crashed, msg("Slurm job %1 ended without a word. Its supervisor was "
                                       "killed, or its node went down. See %2.",
                                       job, submission.outputFile())};
    if (state.empty() && (submission.starts().count > 0 || !pathExists(submission.outputFile())))
        return {RunState::Stopped,
                msg("Slurm no longer knows job %1, which was waiting. It was probably cancelled.",
                    job)};
    return {RunState::Failed,
            msg("Slurm job %1 ended before Lathe could start in it. Every node must see %2 and the "
                "workspace at the same paths as here. See %3, if that is there.",
                job, programsFolder(), submission.outputFile())};
}

/// One question to one cluster about all of its runs, and what follows from the answer.
class WatchRound {
public:
    WatchRound(SlurmPrograms programs, std::vector<Watched> runs)
        : m_programs(std::move(programs)), m_runs(std::move(runs))
    {
    }

    bool hasChangedAny() const { return m_hasChangedAny; }

    /// Returns false if the controller did not answer, in which case no run's state changes.
    bool perform()
    {
        const SlurmReply reply =
            m_programs.run({"squeue", "--noheader", "--all", "--states=all",
                            "--user=" + std::to_string(getuid()), "--format=%A|%T|%r|%o"});
        const std::vector<ListedJob> jobs = parseJobList(reply.output);
        if (reply.succeeded)
            askAccounting(jobs);
        for (const Watched& run : m_runs) {
            try {
                if (!reply.succeeded)
                    showSilence(run, reply.errors);
                else if (run.isActive)
                    follow(run, run.findIn(jobs));
                if (reply.succeeded && !run.submission.isActive())
                    retire(run, jobs);
            } catch (const Error&) {
                // A run with a damaged file, or on a full disk, halts no other.
            }
        }
        cancel();
        return reply.succeeded;
    }

private:
    /// Asks sacct about the jobs that the controller has forgotten. Many clusters have none.
    void askAccounting(const std::vector<ListedJob>& jobs)
    {
        std::vector<std::string> ids;
        for (const Watched& run : m_runs) {
            if (run.isActive && run.job != 0 && run.findIn(jobs) == nullptr)
                ids.push_back(std::to_string(run.job));
        }
        if (ids.empty())
            return;
        const SlurmReply reply =
            m_programs.run({"sacct", "--noheader", "--allocations", "--parsable2",
                            "--format=JobIDRaw,State", "--jobs=" + joined(ids, ",")});
        for (const std::string& line : splitAt(reply.output, '\n')) {
            const std::vector<std::string> fields = splitAt(line, '|');
            const std::string state = splitAt(fields.back(), ' ').front(); // "CANCELLED by 1000"
            if (const auto id = parseInteger(fields.front()); id && isFinalSlurmState(state))
                m_accounted[*id] = state;
        }
    }

    void show(const Watched& run, const SlurmStatus& status)
    {
        if (run.submission.status() == status)
            return;
        run.submission.write(status);
        m_hasChangedAny = true;
    }

    void showSilence(const Watched& run, const std::string& errors)
    {
        if (run.isActive && run.submission.run().record().state == RunState::Queued)
            show(run, {run.job, msg("Slurm does not answer (%1)", errors), run.starts});
    }

    void follow(const Watched& run, const ListedJob* job)
    {
        const SlurmSubmission& submission = run.submission;
        const RunFolder& folder = submission.run();
        if (job == nullptr && run.job == 0 &&
            submission.passToken(SlurmSubmission::waiting, SlurmSubmission::held))
            return; // sbatch never got through
        if (job == nullptr)
            return end(run, outcomeOfSilentJob(submission, run.job, m_accounted[run.job]));
        if (isFinalSlurmState(job->state))
            return end(run, outcomeOfSilentJob(submission, job->id, job->state));
        const bool waits = isWaitingSlurmState(job->state);
        if (waits && pathExists(folder.haltFile()))
            return end(run, {RunState::Stopped});
        if (job->state != "COMPLETING" && hasSettled(folder.killFile()))
            m_cancelled.push_back(std::to_string(job->id));
        if (run.job == 0)
            forgetEnvironment(folder);
        const std::string reason = job->reason == "None" ? job->state : job->reason;
        show(run, {job->id, waits ? verbatim(reason) : Message(), run.starts});
    }

    void end(const Watched& run, const Outcome& outcome)
    {
        run.submission.revokeToken();
        if (run.submission.isActive()) // else the job, or a stop, has recorded the end meanwhile
            run.submission.recordEnd(outcome.state, outcome.error);
        m_hasChangedAny = true;
    }

    /// Cancels what Slurm still has of a launch that has ended.
    void retire(const Watched& run, const std::vector<ListedJob>& jobs)
    {
        bool isLeft = false;
        for (const ListedJob& job : jobs) {
            if (!run.hasScriptOf(job) || isFinalSlurmState(job.state))
                continue;
            isLeft = true;
            // A job that has just recorded its own end is about to exit.
            if (isWaitingSlurmState(job.state) || (!run.isActive && job.state != "COMPLETING")) {
                m_cancelled.push_back(std::to_string(job.id));
                m_retired.push_back(run.submission);
            }
        }
        if (!isLeft)
            run.submission.dropTicket();
    }

    void cancel()
    {
        if (m_cancelled.empty())
            return;
        m_cancelled.insert(m_cancelled.begin(), "scancel");
        if (m_programs.run(m_cancelled).succeeded)
            std::ranges::for_each(m_retired, &SlurmSubmission::dropTicket);
    }

    SlurmPrograms m_programs;
    std::vector<Watched> m_runs;
    std::map<std::int64_t, std::string> m_accounted; ///< final states, by job
    std::vector<std::string> m_cancelled;            ///< the ids for scancel
    std::vector<SlurmSubmission> m_retired;          ///< those that are done with after it
    bool m_hasChangedAny = false;
};

/// Decides when Slurm is asked.
class SlurmWatcher {
public:
    explicit SlurmWatcher(const SlurmQueue& queue) : m_queue(queue) {}

    /// Does what is due. Returns whether any run is left to watch.
    bool look()
    {
        const std::vector<SlurmSubmission> all = m_queue.watched();
        hurryOnNews(all);
        const Json last = readJsonIfWhole(m_queue.roundFile());
        const double since = wallTime() - (last.is_object() ? last.value("time", 0.0) : 0.0);
        if (std::abs(since) >= m_pause &&
            std::ranges::any_of(all, hasSettled, &SlurmSubmission::ticketFile))
            askSlurm(all);
        if (m_maySubmit && !m_queue.submit())
            m_maySubmit = false;
        return !all.empty();
    }

private:
    /// A launch, a start, a requeue or a stop ends the backoff, unless the controller is away.
    void hurryOnNews(const std::vector<SlurmSubmission>& all)
    {
        std::set<std::tuple<Path, SlurmSubmission::Token, bool, bool>> seen;
        for (const SlurmSubmission& each : all)
            seen.emplace(each.ticketFile(), each.token(), pathExists(each.run().haltFile()),
                         pathExists(each.run().killFile()));
        if (seen != m_seen && m_isAnswering)
            m_pause = shortestPauseSeconds;
        m_seen = std::move(seen);
    }

    static std::map<SlurmPrograms, std::vector<Watched>>
    byCluster(const std::vector<SlurmSubmission>& all)
    {
        std::map<SlurmPrograms, std::vector<Watched>> clusters;
        for (const SlurmSubmission& each : all) {
            try {
                if (each.token() != SlurmSubmission::Token::Held &&
                    !FileLock::isHeld(each.lockFile()))
                    clusters[requestOf(each).programs].push_back(
                        {each, each.isActive(), each.job(), each.starts().count});
            } catch (const InputError&) {
                each.dropTicket(); // the run then shows as failed or crashed, and can be resumed
            }
        }
        return clusters;
    }

    /// The ticket outlasts a trashed run, and the run's copy stands in for a damaged ticket.
    static SlurmRequest requestOf(const SlurmSubmission& submission)
    {
        const bool isWhole = !readJsonIfWhole(submission.ticketFile()).is_null();
        return SlurmRequest::read(isWhole ? submission.ticketFile() : submission.requestFile());
    }

    void askSlurm(const std::vector<SlurmSubmission>& all)
    {
        // Without this file no other watcher would know of the round, so none is made.
        writeJsonFile(m_queue.roundFile(), {{"time", wallTime()}, {"over", false}}, Sync::No);
        bool hasChangedAny = false;
        m_isAnswering = true;
        for (auto& [programs, runs] : byCluster(all)) {
            WatchRound round(programs, std::move(runs));
            m_isAnswering = round.perform() && m_isAnswering;
            hasChangedAny = hasChangedAny || round.hasChangedAny();
        }
        m_maySubmit = m_isAnswering;
        m_pause = hasChangedAny && m_isAnswering ? shortestPauseSeconds
                                                 : std::min(m_pause * 1.5, longestPauseSeconds);
        writeJsonFile(m_queue.roundFile(), {{"time", wallTime()}, {"over", true}}, Sync::No);
    }

    const SlurmQueue& m_queue;
    std::set<std::tuple<Path, SlurmSubmission::Token, bool, bool>> m_seen;
    double m_pause = shortestPauseSeconds;
    bool m_isAnswering = true;
    bool m_maySubmit = true; ///< false from a refusal that may pass until the next round
};

} // namespace

void watchSlurmInBackground(const Path& workspace)
{
    if (!forkIntoBackground())
        return;
    const SlurmQueue queue(workspace, programsFolder());
    SlurmWatcher watcher(queue);
    for (bool anyLeft = true; anyLeft && stopSignals() == 0;) {
        try {
            anyLeft = watcher.look();
        } catch (const std::exception&) {
            // A passing failure, such as a full disk: the next round tries again.
        }
        if (anyLeft)
            std::this_thread::sleep_for(std::chrono::seconds(1));
    }
    close(lockDescriptor);
    if (stopSignals() == 0)
        queue.wake(); // for a run that was added while this one still counted as its watcher
    _exit(0);
}

} // namespace lathe

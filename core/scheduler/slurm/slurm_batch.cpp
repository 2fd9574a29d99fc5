#include "scheduler/slurm/slurm_batch.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "options/scheduler_options.h"
#include "scheduler/queue_ticket.h"
#include "scheduler/rank_watch.h"
#include "scheduler/slurm/slurm_endings.h"
#include "scheduler/slurm/slurm_request.h"
#include "scheduler/slurm/slurm_tasks.h"
#include "system/descendants.h"
#include "system/file_lock.h"

#include <atomic>
#include <csignal>
#include <thread>

namespace lathe {
namespace {

std::atomic<bool> isWarnedOfTimeLimit;

/// An NFS server keeps the locks of a node that has died for 90 seconds.
constexpr int secondsForRunLock = 120;
constexpr int requeueAttempts = 10;
/// Time limits in a row without progress, after which a run is not requeued. Of a program that
/// logs no steps, progress cannot be seen at all.
constexpr std::int64_t mostFruitlessLimits = 3;
constexpr std::int64_t mostLimitsWithoutSteps = 10;

/// What the controller says about a job that is running or ending. Empty if it does not answer.
struct OwnJob {
    std::string state;
    std::string reason;
    std::int64_t restarts = 0;
    bool isPreempted = false;
    std::optional<std::int64_t> limitSeconds;
    std::int64_t usedSeconds = 0;

    static OwnJob ask(const SlurmPrograms& programs, std::int64_t job)
    {
        const std::string format = "--Format=State:40|,Reason:40|,RestartCnt:40|,PreemptTime:40|,"
                                   "TimeLimit:40|,TimeUsed:40|";
        const SlurmReply reply = programs.run(
            {"squeue", "--noheader", "--states=all", "--jobs=" + std::to_string(job), format});
        std::vector<std::string> fields = splitAt(reply.output, '|');
        if (!reply.succeeded || fields.size() < 6)
            return {};
        for (std::string& field : fields)
            field = std::string(trimmed(field));
        return {fields[0],
                fields[1],
                parseInteger(fields[2]).value_or(0),
                fields[3].find_first_of("0123456789") != std::string::npos,
                parseSlurmTime(fields[4]),
                parseSlurmTime(fields[5]).value_or(0)};
    }
};

/// One start of a run's Slurm job.
class BatchStep {
public:
    BatchStep(const SlurmSubmission& submission, std::int64_t job)
        : m_submission(submission), m_run(submission.run()), m_job(job)
    {
    }

    std::optional<Outcome> supervise()
    {
        Outcome outcome;
        try {
            m_request = SlurmRequest::read(m_submission.requestFile());
            m_lock = FileLock::acquire(m_run.lockFile(), secondsForRunLock);
            outcome = isHalted() ? Outcome{RunState::Stopped} : execute();
        } catch (const std::exception& error) {
            outcome = {RunState::Failed, messageOf(error)};
        }
        if (m_submission.token() == SlurmSubmission::Token::Gone)
            return std::nullopt;
        if (outcome.state != RunState::Finished && pathExists(m_run.killFile()))
            return end({RunState::Stopped});
        if (outcome.state == RunState::Finished || isHalted() || hasReachedStopStep(outcome))
            return end(outcome);
        return goOnOrEnd(outcome);
    }

private:
    /// Opening a folder makes NFS drop what it has cached of it, so that a stop request shows.
    void refreshFolder() const
    {
        std::error_code ignored;
        const std::filesystem::directory_iterator opened(m_run.path(), ignored);
    }

    bool isHalted() const
    {
        refreshFolder();
        return pathExists(m_run.haltFile()) || m_run.isAskedToStop();
    }

    bool hasReachedStopStep(const Outcome& outcome) const
    {
        const std::int64_t stopAt = m_run.record().stopAt;
        return outcome.state == RunState::Stopped && stopAt > 0 && m_run.progress().step >= stopAt;
    }

    void recordState(RunState state) const
    {
        RunRecord record = m_run.record();
        record.state = state;
        m_run.write(record);
    }

    Outcome execute()
    {
        m_starts = m_submission.starts();
        m_starts.job = m_job;
        ++m_starts.count;
        m_starts.outputOffset = FileStamp::of(m_submission.outputFile()).size;
        m_submission.write(m_starts);
        recordState(RunState::Running);
        forgetEnvironment(m_run);
        m_run.log("Slurm job " + std::to_string(m_job) + " started on " +
                  environmentVariable("SLURM_JOB_NODELIST") + ".");
        // Without cgroups for devices, a job that was given no GPU would see those of other jobs.
        if (!m_request.hasGpus)
            setenv("CUDA_VISIBLE_DEVICES", "", 0);

        const auto isOver = [this] { return !attend(); };
        Descendants descendants;
        // A user's program runs in the batch step, so that it can call srun itself.
        Outcome outcome =
            runnerOf(m_run.job()) == nullptr
                ? watchSlurmTasks(m_submission, m_request.programs, isOver)
                : watchRanks(m_run, {RankPlace()}, m_lock.value().descriptor(), isOver);
        descendants.end([] { return false; });
        return outcome;
    }

    /// Acts on Slurm's signals while the run goes on. Returns false once the token is gone.
    bool attend()
    {
        if (isWarnedOfTimeLimit && !m_secondsUntilSaving) {
            m_secondsUntilSaving = secondsUntilSaving();
            m_sinceWarning.restart();
        }
        if (m_secondsUntilSaving && m_sinceWarning.seconds() >= *m_secondsUntilSaving &&
            !std::exchange(m_isTimeUp, true)) {
            m_run.log("Slurm's time limit is near, so the run stops to be requeued.");
            raise(SIGTERM);
        }
        if (stopSignals() <= (m_isTimeUp ? 1 : 0))
            m_sinceSlurmsSignal.restart();
        // Slurm's SIGKILL follows its SIGTERM soon, so the requeue must not wait for a slow save.
        if (m_sinceSlurmsSignal.seconds() > 3 && !std::exchange(m_hasTriedEarly, true))
            requeueWhileSaving();
        if (m_sinceTokenCheck.seconds() < 1)
            return true;
        m_sinceTokenCheck.restart();
        refreshFolder();
        return m_submission.token() != SlurmSubmission::Token::Gone;
    }

    /// The warning was timed for a long limit if the job gave none, but the partition's default
    /// may be short.
    double secondsUntilSaving() const
    {
        const Json given = m_run.job().givenValues().value(slurmKey, Json::object());
        if (given.contains("time") || given.contains("signal"))
            return 0;
        const OwnJob own = OwnJob::ask(m_request.programs, m_job);
        const std::int64_t limit = own.limitSeconds.value_or(0);
        return static_cast<double>(limit - own.usedSeconds - secondsToSaveIn(limit));
    }

    /// Whether and why Slurm is ending this start of the job.
    SlurmEnding askForEnding()
    {
        const OwnJob own = OwnJob::ask(m_request.programs, m_job);
        m_isRequeued = m_isRequeued || own.restarts > slurmVariable("SLURM_RESTART_COUNT", 0);
        if (const SlurmEnding noticed = endingInOutput(m_submission.recentOutput());
            noticed != SlurmEnding::None)
            return noticed;
        if (own.isPreempted)
            return SlurmEnding::Preempted;
        if (m_isRequeued)
            return SlurmEnding::Requeued;
        if (own.reason == "TimeLimit")
            return SlurmEnding::TimeLimit;
        return own.state == "COMPLETING" ? SlurmEnding::Cancelled : endingOfState(own.state);
    }

    bool mayGoOn(SlurmEnding ending) const
    {
        if (ending == SlurmEnding::TimeLimit)
            return afterTimeLimit().fruitless < fruitlessLimitsAllowed();
        return ending == SlurmEnding::Preempted || ending == SlurmEnding::Requeued ||
               ending == SlurmEnding::NodeFailure;
    }

    SlurmStarts afterTimeLimit() const
    {
        SlurmStarts starts = m_starts;
        const std::int64_t step = m_run.progress().step;
        starts.fruitless = step > starts.furthestStep ? 0 : starts.fruitless + 1;
        starts.furthestStep = std::max(starts.furthestStep, step);
        return starts;
    }

    std::int64_t fruitlessLimitsAllowed() const
    {
        return m_run.isShared() && afterTimeLimit().furthestStep == 0 ? mostLimitsWithoutSteps
                                                                      : mostFruitlessLimits;
    }

    /// Returns Slurm's words if it has not requeued the job.
    std::string requeue()
    {
        if (m_isRequeued)
            return {};
        const SlurmReply reply =
            m_request.programs.run({"scontrol", "requeue", std::to_string(m_job)});
        m_isRequeued = reply.succeeded;
        return reply.errors;
    }

    void requeueWhileSaving()
    {
        const SlurmEnding ending = isHalted() ? SlurmEnding::None : askForEnding();
        if (!mayGoOn(ending))
            return;
        if (ending == SlurmEnding::TimeLimit)
            m_submission.write(afterTimeLimit());
        requeue();
    }

    Outcome goOnOrEnd(Outcome outcome)
    {
        SlurmEnding ending = askForEnding();
        if (ending == SlurmEnding::None && m_isTimeUp && outcome.state == RunState::Stopped)
            ending = SlurmEnding::TimeLimit;
        if (mayGoOn(ending) || (m_isRequeued && ending == SlurmEnding::TimeLimit))
            return goOn(ending);
        if (ending == SlurmEnding::TimeLimit)
            return end({RunState::Failed,
                        msg("The run met Slurm's time limit %1 times in a row without reaching a "
                            "new step, so it is not requeued again. Resume it with a longer "
                            "compute.slurm.time.",
                            fruitlessLimitsAllowed())});
        if (ending != SlurmEnding::None)
            return end(outcomeOfEnding(ending, m_job, m_run));
        // Slurm tells of a kill by the batch step's cgroup only after this process has ended.
        if (outcome.state == RunState::Crashed)
            outcome.error = sentences(
                {outcome.error, msg("If it was short of memory, raise compute.slurm.mem.")});
        return end(outcome);
    }

    Outcome goOn(SlurmEnding ending)
    {
        if (ending == SlurmEnding::TimeLimit)
            m_submission.write(afterTimeLimit());
        m_run.log("Requeueing at step " + std::to_string(m_run.progress().step) + ", " +
                  (ending == SlurmEnding::TimeLimit     ? "because of the time limit."
                   : ending == SlurmEnding::Preempted   ? "because Slurm preempted the job."
                   : ending == SlurmEnding::NodeFailure ? "because a node failed."
                                                        : "as Slurm was asked to."));
        recordState(RunState::Queued);
        m_submission.passToken(SlurmSubmission::running(m_job), SlurmSubmission::waiting);
        for (int attempt = 1; !isHalted(); ++attempt) {
            const std::string refusal = requeue();
            if (m_isRequeued)
                return {RunState::Queued};
            std::this_thread::sleep_for(std::chrono::seconds(attempt));
            if (askForEnding() == SlurmEnding::Cancelled && !m_isRequeued)
                return endWhileWaiting(outcomeOfEnding(SlurmEnding::Cancelled, m_job, m_run));
            if (attempt == requeueAttempts && !m_isRequeued)
                return endWhileWaiting(
                    {RunState::Stopped, msg("Slurm did not requeue job %1: %2.", m_job, refusal)});
        }
        return endWhileWaiting({RunState::Stopped});
    }

    /// A stop may have taken the token first, and has then recorded the end.
    Outcome endWhileWaiting(const Outcome& outcome) const
    {
        return m_submission.passToken(SlurmSubmission::waiting, SlurmSubmission::running(m_job))
                   ? end(outcome)
                   : Outcome{RunState::Stopped};
    }

    Outcome end(const Outcome& outcome) const
    {
        m_submission.recordEnd(outcome.state, outcome.error);
        m_submission.revokeToken();
        // After Slurm's SIGTERM the job may be back in the queue, for the watcher to cancel.
        if (!m_isRequeued && stopSignals() <= (m_isTimeUp ? 1 : 0))
            m_submission.dropTicket();
        return outcome;
    }

    const SlurmSubmission& m_submission;
    const RunFolder& m_run;
    std::int64_t m_job;
    SlurmRequest m_request;
    SlurmStarts m_starts;
    std::optional<FileLock> m_lock;
    std::optional<double> m_secondsUntilSaving; ///< counted from the warning
    Stopwatch m_sinceWarning;
    Stopwatch m_sinceSlurmsSignal;
    Stopwatch m_sinceTokenCheck;
    bool m_isTimeUp = false; ///< this process has raised one SIGTERM itself
    bool m_hasTriedEarly = false;
    bool m_isRequeued = false;
};

} // namespace

std::optional<Outcome> superviseSlurmJob(const SlurmSubmission& submission)
{
    catchStopSignals();
    std::signal(SIGUSR1, [](int) { isWarnedOfTimeLimit = true; });
    std::signal(SIGXFSZ, SIG_IGN);
    const std::int64_t job = slurmVariable("SLURM_JOB_ID", 0);
    const std::string token = SlurmSubmission::running(job);
    if (!pathExists(submission.run().path()))
        throw Error(msg("There is no folder %1.", submission.run().path()));
    // A job that Slurm has requeued by itself, as after a node failure, still has the token.
    if (!(submission.passToken(SlurmSubmission::waiting, token) ||
          submission.passToken(token, token)) ||
        !submission.isActive())
        return std::nullopt;
    return BatchStep(submission, job).supervise();
}

} // namespace lathe

#include "scheduler/rank_watch.h"
#include "options/shared_options.h"
#include "runs/worker_process.h"
#include "scheduler/libtorch_copy.h"
#include <csignal>
#include <deque>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

// Time is counted in ticks, so that time in which the whole machine slept does not count.
constexpr std::int64_t ticksInASecond = 40;

ChildProcess startWorker(const RunFolder& run, const Job& job, const RankPlace& place, int lock,
                         const Descriptor& channel)
{
    const File log = File::openToAppend(run.logFile());
    std::map<int, int> descriptors{{STDOUT_FILENO, log.descriptor()},
                                   {STDERR_FILENO, log.descriptor()},
                                   {channelDescriptor, channel.number()}};
    if (lock >= 0)
        descriptors[lockDescriptor] = lock;
    if (runnerOf(job) != nullptr)
        return {{siblingProgram("lathe"), "work", run.path()}, descriptors};
    const Path worker = siblingProgram("lathe-worker");
    Environment environment = LibTorchCopy(worker.parent_path()).workerEnvironment();
    place.addTo(environment);
    // OpenMP's default is to spin for milliseconds, which makes a model with small steps eight
    // times as slow once another program takes one of its cores.
    environment.try_emplace("GOMP_SPINCOUNT", std::to_string(job.type().spinCount));
    return {{worker, "run", run.path()}, descriptors, environment};
}

/// The supervisor's end of one worker: its process, its heartbeats and its outcome.
class WatchedRank {
public:
    WatchedRank(const RunFolder& run, const Job& job, const RankPlace& place, int lock,
                std::pair<Descriptor, Descriptor> ends)
        : m_job(job), m_rank(place.rank),
          m_process(startWorker(run, job, place, lock, ends.second)),
          m_channel(std::move(ends.first)), m_stallSeconds(job.value("compute.stall_timeout"))
    {
    }

    const std::optional<Outcome>& outcome() const { return m_outcome; }
    void signal(int number) const { m_process.signal(number); }

    /// Reads what the worker has sent, and notices its exit or a stall. Call it once in each tick.
    void listen()
    {
        ++m_silentTicks;
        for (std::optional<std::string> line; !m_outcome && (line = m_channel.receive(0));) {
            m_silentTicks = 0;
            if (!line->empty())
                m_outcome = reported(*line);
        }
        if (m_outcome)
            return;
        if (m_channel.isClosed())
            m_outcome = ofSilentExit(m_process.wait());
        else if (m_stallSeconds > 0 && m_silentTicks > m_stallSeconds * ticksInASecond)
            m_outcome = {RunState::Failed, msg("%1 gave no sign of life for %2 s, so it was ended.",
                                               name(), m_stallSeconds)};
    }

private:
    Message name() const { return msg("The worker (rank %1)", m_rank); }

    Outcome reported(const std::string& line) const
    {
        Outcome outcome = Outcome::fromJson(parseJson(line, msg("The worker's report")));
        if (m_rank > 0 && !outcome.error.empty() && !outcome.blamesOther)
            outcome.error = msg("%1 failed. %2", name(), outcome.error);
        return outcome;
    }

    Outcome ofSilentExit(const ChildProcess::Exit& exit) const
    {
        if (exit.signal != 0)
            return {RunState::Crashed, endBySignal(name(), exit.signal, memoryAdvice(m_job))};
        return {RunState::Failed,
                msg("%1 left with status %2. Its log may say why.", name(), exit.status)};
    }

    const Job& m_job;
    int m_rank;
    ChildProcess m_process;
    LineChannel m_channel;
    std::int64_t m_stallSeconds;
    std::int64_t m_silentTicks = 0;
    std::optional<Outcome> m_outcome;
};

/// The rank whose outcome weighs most decides the run's. A rank finishes only when the run's result
/// is written, and a root cause says more than a follow-on failure.
int weightOf(const Outcome& outcome)
{
    return outcome.state == RunState::Finished  ? 3
           : outcome.state == RunState::Stopped ? 1
           : outcome.isFollowOn                 ? 0
                                                : 2;
}

} // namespace

const Outcome& mainOutcome(const std::vector<Outcome>& outcomes)
{
    return *std::ranges::max_element(outcomes, {}, weightOf);
}

Outcome watchRanks(const RunFolder& run, const std::vector<RankPlace>& places, int lock,
                   const std::function<bool()>& isOver)
{
    const Job job = run.job();
    std::deque<WatchedRank> ranks;
    for (const RankPlace& place : places)
        ranks.emplace_back(run, job, place, lock, makeChannel());

    std::int64_t ticksSinceAnEnd = 0;
    for (bool asked = false; !isOver();) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1000 / ticksInASecond));
        std::vector<Outcome> outcomes;
        for (WatchedRank& rank : ranks) {
            rank.listen();
            if (const auto& outcome = rank.outcome())
                outcomes.push_back(*outcome);
        }
        if (!outcomes.empty()) {
            const Outcome& main = mainOutcome(outcomes);
            // After a follow-on failure, another rank may still be finding out the cause.
            const std::int64_t grace = (main.error.empty() ? 30
                                        : main.isFollowOn  ? 10
                                                           : 1) *
                                       ticksInASecond;
            if (outcomes.size() == ranks.size() || ++ticksSinceAnEnd > grace)
                return main;
        }
        if (std::filesystem::exists(run.killFile())) {
            if (places.front().isRankZero())
                run.log(
                    "Killed on request. Steps since the last checkpoint will be trained again.");
            return {RunState::Stopped};
        }
        if (!asked && (stopSignals() > 0 || !outcomes.empty() || run.isAskedToStop())) {
            for (const WatchedRank& rank : ranks)
                rank.signal(SIGTERM);
            asked = true;
        }
    }
    return {RunState::Failed, msg("Another rank failed."), true};
}

} // namespace lathe

#include "scheduler/supervisor.h"
#include "base/strings.h"
#include "runs/provenance/launch_time_files.h"
#include "scheduler/run_queue.h"
#include "scheduler/slurm/slurm_submission.h"
#include "system/descendants.h"
#include "system/process_limits.h"
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

RunQueue queueOf(const RunFolder& run)
{
    return {run.workspace(), programsFolder()};
}

Outcome outcomeOf(const std::function<Outcome()>& watch)
{
    try {
        return watch();
    } catch (const std::exception& error) {
        return {RunState::Failed, messageOf(error)};
    }
}

void supervise(const RunFolder& run)
{
    const Path rendezvousFile = run.path() / ".ranks";
    adoptLimits(environmentVariable(limitsVariable));
    unsetenv(limitsVariable);
    Descendants descendants;
    const Outcome outcome = outcomeOf([&] {
        std::filesystem::remove(rendezvousFile);
        const int count = ranksOf(run.job());
        std::vector<RankPlace> places;
        places.reserve(count);
        for (int rank = 0; rank < count; ++rank)
            places.push_back({rank, count, rank, count, rendezvousFile});
        return watchRanks(run, places, lockDescriptor, [] { return false; });
    });
    descendants.end([] { return false; });
    settleProgramFiles(run); // a worker that was killed has not
    std::error_code ignored;
    std::filesystem::remove(rendezvousFile, ignored);
    run.recordEnd(outcome.state, outcome.error);
}

void showChosenGpus(const RunFolder& run)
{
    const Job job = run.job();
    if (!job.givenValues().contains("compute.devices"))
        return;
    std::vector<std::string> ids;
    for (const Gpu& gpu : allowedGpus(job, programsFolder()))
        ids.push_back(gpu.id);
    setenv("CUDA_VISIBLE_DEVICES", joined(ids, ",").c_str(), 1);
}

void waitBriefly(const std::function<bool()>& isDone)
{
    for (int tick = 0; tick < 40 && !isDone(); ++tick)
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
}

Outcome superviseRankZero(const RunFolder& run, const RankPlace& place)
{
    const FileLock lock = [&] {
        try {
            return FileLock::acquire(run.lockFile(), 10); // the launch before may still be ending
        } catch (const Error&) {
            throw InputError(msg("The run %1 is running already.", run.id()));
        }
    }();
    RunRecord record = run.record();
    if (record.state == RunState::Finished)
        return {RunState::Finished};
    if (record.state != RunState::Queued) // a failure file is then from the launch before
        std::filesystem::remove(run.rankFailureFile());
    record.state = RunState::Running;
    record.error = {};
    run.write(record);
    queueOf(run).release(run);
    run.announceChange();
    run.log("Launched from outside, with rank 0 of " + std::to_string(place.count) + " on " +
            hostName() + ".");

    const auto anotherFailed = [&] { return std::filesystem::exists(run.rankFailureFile()); };
    Outcome outcome = outcomeOf([&] {
        showChosenGpus(run);
        Outcome own = watchRanks(run, {place}, lock.descriptor(), anotherFailed);
        if (own.isFollowOn)
            waitBriefly(anotherFailed);
        return own.state != RunState::Finished && (own.isFollowOn || own.error.empty()) &&
                       anotherFailed()
                   ? Outcome::fromJson(readJsonFile(run.rankFailureFile()))
                   : own;
    });
    run.recordEnd(outcome.state, outcome.error);
    return outcome;
}

Outcome superviseOtherRank(const RunFolder& run, const RankPlace& place)
{
    Outcome outcome = outcomeOf([&] {
        showChosenGpus(run);
        return watchRanks(run, {place}, -1, [] { return false; });
    });
    if (outcome.isFollowOn) {
        // Rank 0 may have been killed on request, which its launcher must not take for a failure.
        waitBriefly([&] { return !isActive(run.record().state); });
        return run.record().state == RunState::Stopped ? Outcome{RunState::Stopped} : outcome;
    }
    if (!outcome.error.empty()) {
        run.log("Rank " + std::to_string(place.rank) + " on " + hostName() + " ended. " +
                outcome.error.english());
        writeJsonFile(run.rankFailureFile(), outcome.toJson());
    }
    return outcome;
}

} // namespace

void superviseInBackground(const RunFolder& run)
{
    if (!forkIntoBackground())
        return;
    const RunQueue queue = queueOf(run);
    for (const auto& step : std::initializer_list<std::function<void()>>{
             [&] { supervise(run); }, [&] { queue.release(run); }, [&] { queue.advance(); }}) {
        try {
            step();
        } catch (const std::exception& error) {
            run.log(error.what());
        }
    }
    _exit(0);
}

void requireRanks(const Job& job)
{
    if (runnerOf(job) != nullptr)
        throw InputError(msg("This %1 job has no ranks, so it is started without another launcher.",
                             job.type().name));
}

Outcome superviseOneRank(const RunFolder& run)
{
    RankPlace place = RankPlace::fromEnvironment();
    place.rendezvousFile.clear();
    if (run.record().state == RunState::Finished)
        return {RunState::Finished};
    if (std::filesystem::exists(run.haltFile()))
        return {RunState::Stopped};
    if (isWithSlurm(run))
        throw InputError(msg("The run %1 is running already.", run.id()));
    requireRanks(run.job());
    catchStopSignals();
    return place.isRankZero() ? superviseRankZero(run, place) : superviseOtherRank(run, place);
}

} // namespace lathe

#include "workspace/supervisor.h"

#include "base/process.h"
#include "jobs/shared_options.h"
#include "preprocess/text_runs.h"

#include <csignal>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

namespace lathe {
namespace {

constexpr int supervisorTickMilliseconds = 50;

/// How a launch ended.
struct Outcome {
    RunState state = RunState::Failed;
    std::string error;
};

Outcome outcomeOfSilentExit(const ChildProcess::Exit& exit, const Job& job)
{
    if (exit.signal == 0)
        return {RunState::Failed, "The worker (rank 0) left with status " +
                                      std::to_string(exit.status) + ". Its log may say why."};
    return {RunState::Crashed,
            "The worker (rank 0) was ended by signal " + std::to_string(exit.signal) + " (" +
                strsignal(exit.signal) + ")." +
                (exit.signal == SIGKILL
                     ? " The system does that when memory runs out." + memoryAdvice(job)
                     : "")};
}

Outcome watchWorker(const RunFolder& run)
{
    const Job job = Job::read(run.configFile());
    const std::int64_t stallSeconds = job.value("compute.stall_timeout");
    const File log = File::openToAppend(run.logFile());
    auto [ours, theirs] = makeChannel();
    // By default OpenMP's threads spin for milliseconds while they wait. If another program takes
    // one of their cores, that makes a model with small steps eight times as slow.
    setenv("GOMP_SPINCOUNT", "1000", 0);
    const bool native = textExecutorOf(job) != nullptr;
    // The worker shares the lock, so that nobody resumes the run while it could still write.
    ChildProcess worker(
        {siblingProgram(native ? "lathe" : "lathe-worker"), native ? "work" : "run", run.path()},
        {{STDOUT_FILENO, log.descriptor()},
         {STDERR_FILENO, log.descriptor()},
         {lockDescriptor, lockDescriptor},
         {channelDescriptor, theirs.number()}});
    theirs = Descriptor();
    LineChannel channel(std::move(ours));

    // Silence is counted in ticks, so that time in which the whole machine slept does not count.
    std::int64_t silentTicks = 0;
    for (bool asked = false; !channel.isClosed();) {
        const auto line = channel.receive(supervisorTickMilliseconds);
        silentTicks = line ? 0 : silentTicks + 1;
        if (line && !line->empty()) {
            const Json report = parseJson(*line, "The worker's report");
            return {parseState(report.at("state")), report.at("error")};
        }
        if (std::filesystem::exists(run.killFile())) {
            run.log("Killed on request. Steps since the last checkpoint will be trained again.");
            return {RunState::Stopped};
        }
        if (stallSeconds > 0 && silentTicks * supervisorTickMilliseconds > stallSeconds * 1000)
            return {RunState::Failed, "The worker (rank 0) gave no sign of life for " +
                                          std::to_string(stallSeconds) + " s, so it was ended."};
        if (!asked && (stopSignals() > 0 || std::filesystem::exists(run.stopFile()))) {
            worker.signal(SIGTERM);
            asked = true;
        }
    }
    return outcomeOfSilentExit(worker.wait(), job);
}

void supervise(const RunFolder& run)
{
    RunRecord record = run.record();
    Outcome outcome;
    try {
        record.state = RunState::Running;
        run.write(record);
        outcome = watchWorker(run);
    } catch (const std::exception& error) {
        outcome.error = error.what();
    }
    std::error_code ignored;
    std::filesystem::remove(run.reserveFile(), ignored);
    record.state = outcome.state;
    record.error = outcome.error;
    run.log("The run " + stateName(outcome.state) + " at step " +
            std::to_string(run.progress().step) + "." + (outcome.error.empty() ? "" : " ") +
            outcome.error);
    run.write(record);
    std::filesystem::remove(run.stopFile(), ignored);
    std::filesystem::remove(run.killFile(), ignored);
}

} // namespace

void superviseInBackground(const RunFolder& run)
{
    const pid_t child = fork();
    if (child < 0)
        throw systemError("Cannot start", "the supervisor");
    if (child > 0)
        return;
    catchStopSignals();
    std::signal(SIGHUP, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN); // a limit on file size is then an error with a name
    try {
        supervise(run);
    } catch (const std::exception& error) {
        run.log(error.what());
    }
    _exit(0);
}

} // namespace lathe

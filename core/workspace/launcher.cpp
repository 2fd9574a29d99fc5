#include "workspace/launcher.h"

#include "base/clock.h"
#include "base/file_lock.h"
#include "base/machine.h"
#include "base/process.h"
#include "base/version.h"
#include "jobs/cross_encoder_job.h"
#include "jobs/fingerprint.h"
#include "jobs/starting_point.h"
#include "runs/run_context.h"
#include "workspace/run_ids.h"
#include "workspace/worker_client.h"

namespace lathe {
namespace {

constexpr std::size_t reserveBytes = 64 * 1024;

Job withSettings(Job job, const LaunchRequest& request)
{
    for (const std::string& setting : request.settings)
        job.apply(setting, request.base);
    return job;
}

/// The default model for a GPU is too large for a CPU, so it is taken only if CUDA really works.
void avoidBrokenGpu(Job& job, const Path& worker)
{
    if (job.type().name == CrossEncoderJob::typeName && job.value("compute.device") == "auto" &&
        !job.givenValues().contains("model.source") && !job.givenValues().contains(startKey) &&
        !surveyGpus().gpus.empty() &&
        WorkerClient(worker).ask({{"command", "devices"}}).at("cuda_problem") != Json(""))
        job.set("compute.device", "cpu", {});
}

/// So that the parent may be pruned or deleted while its fork goes on.
void keepStartingPoint(Job& job, const RunFolder& draft, const RunFolder& run)
{
    if (!job.givenValues().contains(startKey))
        return;
    const Path start = job.value(startKey).get<std::string>();
    createFolders(draft.start());
    for (const std::string& name : ModelSidecar::read(start).value().fileNames())
        linkOrCopyFile(start / name, draft.start() / name);
    job.set(startKey, run.start().string(), {});
}

bool hasWholeResult(const RunFolder& run)
{
    try {
        return run.result().is_object();
    } catch (const InputError&) {
        return false;
    }
}

/// `home` is where the run's folder is, or is about to be.
void writeQueued(const RunFolder& run, const Path& home, RunRecord record,
                 const PreparedJob& prepared, std::int64_t stopAt)
{
    record.state = RunState::Queued;
    record.error.clear();
    record.stopAt = stopAt;
    record.launches.push_back({{"time", wallTime()},
                               {"lathe", latheVersion()},
                               {"host", hostName()},
                               {"processor", processorName()}});
    replaceFile(run.reserveFile(), std::string(reserveBytes, '.'), Sync::No);
    replaceFile(run.configFile(), prepared.job.toYaml(home));
    run.write(record);
}

} // namespace

RunFolder Launcher::launch(const Path& runs, Job job, const LaunchRequest& request,
                           const Progress& progress) const
{
    job = withSettings(std::move(job), request);
    std::vector<std::string> givenKeys;
    for (const auto& [key, value] : job.givenValues().items())
        givenKeys.push_back(key);
    avoidBrokenGpu(job, m_programs / "lathe-worker");
    PreparedJob prepared = job.prepare(Preparation::Launch, progress);
    createFolders(runs);
    RunFolder run(runs / newRunId());
    while (std::filesystem::exists(run.path()))
        run = RunFolder(runs / newRunId());

    PendingFolder pending(run.path());
    const RunFolder draft(pending.path());
    const FileLock lock = FileLock::tryAcquire(draft.lockFile()).value();
    draft.write(RunLabels{.name = prepared.job.value("name"), .colour = nextColour(runs)});
    keepStartingPoint(prepared.job, draft, run);
    draft.write(RunProgress{.totalSteps = prepared.report.steps}, Sync::No);
    writeQueued(draft, run.path(),
                {.job = prepared.job.type().name,
                 .created = wallTime(),
                 .fingerprint = prepared.fingerprint,
                 .pace = prepared.report.pace,
                 .givenKeys = givenKeys,
                 .parent = prepared.parents.empty() ? Json() : toJson(prepared.parents.front())},
                prepared, request.stopAt);
    for (const std::string& note : prepared.report.notes)
        draft.log(note);
    for (const std::string& warning : prepared.report.warnings)
        draft.log("Warning: " + warning);
    pending.commit();
    startSupervisor(run, lock.descriptor());
    return run;
}

void Launcher::resume(const RunFolder& run, const LaunchRequest& request,
                      const Progress& progress) const
{
    const auto lock = FileLock::tryAcquire(run.lockFile());
    if (!lock)
        throw InputError("The run " + run.id() + " is running already.");
    const RunRecord record = run.record();
    std::filesystem::remove(run.stopFile());
    std::filesystem::remove(run.killFile());
    if (record.state == RunState::Finished && hasWholeResult(run))
        throw InputError("The run " + run.id() + " has finished, so there is nothing to resume.");

    const Job frozen = Job::read(run.configFile());
    const PreparedJob prepared =
        withSettings(frozen, request).prepare(Preparation::Launch, progress);
    requireSameFingerprint(record.fingerprint, prepared);
    if (const Json name = prepared.job.value("name"); name != frozen.value("name"))
        run.editLabels([&](RunLabels& labels) { labels.name = name; });
    writeQueued(run, run.path(), record, prepared, request.stopAt);
    run.announceChange();
    startSupervisor(run, lock->descriptor());
}

void Launcher::startSupervisor(const RunFolder& run, int lock) const
{
    try {
        // The first process only forks the supervisor, which is then nobody's child.
        const ChildProcess::Exit exit =
            ChildProcess({m_programs / "lathe", "supervise", run.path()}, {{lockDescriptor, lock}})
                .wait();
        if (exit.status != 0 || exit.signal != 0)
            throw Error("The supervisor " + (m_programs / "lathe").string() + " did not start.");
    } catch (const Error& error) {
        RunRecord record = run.record();
        record.state = RunState::Failed;
        record.error = error.what();
        run.write(record);
    }
}

} // namespace lathe

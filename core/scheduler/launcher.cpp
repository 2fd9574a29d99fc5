#include "scheduler/launcher.h"

#include "base/clock.h"
#include "base/hash_memo.h"
#include "base/random.h"
#include "base/strings.h"
#include "base/version.h"
#include "jobs/ancestry.h"
#include "jobs/starting_point.h"
#include "options/command_secrets.h"
#include "options/fingerprint.h"
#include "options/job_paths.h"
#include "options/scheduler_options.h"
#include "runs/halving.h"
#include "runs/moved_workspace.h"
#include "runs/provenance/code_secrets.h"
#include "runs/provenance/provenance.h"
#include "runs/run_secrets.h"
#include "scheduler/libtorch_fetch.h"
#include "scheduler/run_ids.h"
#include "scheduler/slurm/slurm_queue.h"
#include "scheduler/slurm/slurm_request.h"
#include "scheduler/supervisor.h"
#include "scheduler/worker_client.h"
#include "scheduler/workspace_folder.h"
#include "system/file_lock.h"
#include "system/machine.h"

#include <numeric>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::size_t reserveBytes = 64 * 1024;

/// The HashMemo that this user's launches share. Hashing a large model takes longer than the rest
/// of a launch.
Path hashesFileIn(const Path& runs)
{
    return runs.parent_path() / (".hashes-" + std::to_string(geteuid()));
}

Job withSettings(Job job, const LaunchRequest& request)
{
    for (const std::string& setting : request.settings) {
        const auto substitute = request.substitutes.find(setting);
        job.apply(substitute == request.substitutes.end() ? setting : substitute->second,
                  request.base);
    }
    return withoutRemoteMarks(job);
}

void refuseInsideCommandJob()
{
    if (const Path outer = environmentVariable("LATHE_RUN_DIR");
        !outer.empty() && RunFolder(outer).isShared())
        throw InputError(msg("The program of a command job cannot launch runs, since all that it "
                             "starts ends with it. Launch them from outside, or use lathe sweep."));
}

/// The devices to wait for. Nothing when another launcher starts the run, on machines of its own.
std::optional<DeviceNeeds> needsFor(PreparedJob& prepared, const LaunchRequest& request,
                                    const Path& programs)
{
    if (!request.isExternal)
        return needsOf(prepared, programs);
    if (usesSlurm(prepared.job))
        throw InputError(msg("--prepare leaves the start to another launcher, so compute.scheduler "
                             "cannot be slurm."),
                         schedulerKey);
    requireRanks(prepared.job);
    return std::nullopt;
}

void writeOptions(const RunFolder& run, const Job& job, const Path& home)
{
    const std::string yaml = storeSecrets(run, home.filename(), job).toYaml(home);
    if (!job.type().runsUserProgram)
        return replaceFile(run.configFile(), yaml);
    const Path copy = run.path() / "config.yaml";
    if (!std::filesystem::exists(copy) || readFile(copy) == readFile(run.hiddenConfigFile()))
        replaceFile(copy, yaml);
    replaceFile(run.hiddenConfigFile(), yaml);
}

/// Whether LibTorch is to compute on this machine's GPUs. If so, throws InputError unless it can.
bool requireCudaFor(const Job& job, const std::optional<DeviceNeeds>& needs, const Path& programs)
{
    if (!needs || needs->gpus == 0 || !mayUseCuda(job))
        return false;
    // No GPU is touched, since other runs may have filled them all.
    const Json facts =
        WorkerClient(programs / "lathe-worker").ask({{"command", "devices"}, {"gpu", -1}});
    if (facts.at("cuda_problem") != Json(""))
        throw unusableGpu(messageFromJson(facts.at("cuda_problem_message")));
    return true;
}

/// Links or copies a fork's starting model into its folder, so that the parent may be pruned or
/// deleted while the fork goes on.
void keepStartingPoint(PreparedJob& prepared, const RunFolder& draft, const RunFolder& run)
{
    Job& job = prepared.job;
    if (!job.givenValues().contains(startKey))
        return;
    const Path start = job.value(startKey).get<std::string>();
    createFolders(draft.start());
    for (const std::string& name : ModelSidecar::read(start).value().fileNames())
        linkOrCopyFile(start / name, draft.start() / name);
    prepared.inheritedInputs.write(draft.path() / inheritedInputsFileName);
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

/// Records a new launch as Queued. `home` is where the run's folder is, or is about to be.
void writeQueued(const RunFolder& run, const Path& home, RunRecord record,
                 const PreparedJob& prepared, std::int64_t stopAt)
{
    record.state = RunState::Queued;
    record.error = {};
    record.stopAt = stopAt;
    record.fingerprint = maskedOptions(record.fingerprint);
    record.launches.push_back({{"time", wallTime()},
                               {"lathe", latheVersion()},
                               {"host", hostName()},
                               {"processor", processorName()},
                               {"workspace", run.workspace().string()}});
    replaceFile(run.reserveFile(), std::string(reserveBytes, '.'), Sync::No);
    writeOptions(run, prepared.job, home);
    run.write(record);
}

/// If `run` is for Slurm, submits it along with all others that wait for that.
void submitToSlurm(const RunFolder& run, const Path& programs)
{
    if (!isWithSlurm(run))
        return;
    const SlurmQueue queue(run.workspace(), programs);
    queue.submit();
    queue.startWatcher();
}

/// The order in which a sweep's runs are queued. Halving ranks a run by those before it, so it
/// would stop none of a grid whose runs get better and better.
std::vector<std::size_t> queueOrder(std::size_t count, const SweepRequest& sweep)
{
    std::vector<std::size_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    if (sweep.halving)
        Random{sweep.seed}.shuffle(order);
    return order;
}

} // namespace

/// A run that has passed its checks.
struct Launcher::Draft {
    PreparedJob prepared;
    std::vector<std::string> givenKeys;
    std::optional<DeviceNeeds> needs;
    std::int64_t stopAt = 0;
    std::int64_t colour = 0;
    Json hashes; ///< the files' hashes, so that its worker need not compute them again
    std::shared_ptr<LaunchedCode> code; ///< of a command
    std::optional<HalvingRule> halving;
};

Launcher::Draft Launcher::draft(const Job& given, const LaunchRequest& request, const Json& hashes,
                                const Progress& progress) const
{
    Job job = withSecretsIn(m_runs.parent_path(), withSettings(given, request));
    fitRanksToDevices(job, Job(job.type()));
    Draft draft;
    for (const auto& [key, value] : job.givenValues().items())
        draft.givenKeys.push_back(key);
    if (usesSlurm(job)) {
        CheckReport unused;
        sbatchOptionsFor(job, unused); // refuses before a model is downloaded
    } else if (!request.isExternal) {
        // This refuses before a model is downloaded.
        if (job.givenValues().value("compute.precision", "") != "int8")
            allowedGpus(job, m_programs);
    }
    const HashMemo memo(hashes);
    draft.prepared = job.prepare(Preparation::Launch, progress);
    // A sweep would hold these for each of its runs.
    draft.prepared.tokenizer = nullptr;
    draft.prepared.recordTables = nullptr;
    draft.hashes = memo.known();
    draft.needs = needsFor(draft.prepared, request, m_programs);
    draft.stopAt = request.stopAt;
    return draft;
}

void Launcher::addCode(std::span<Draft> drafts, const LaunchRequest& request,
                       const Progress& progress) const
{
    if (!drafts.front().prepared.job.type().runsUserProgram)
        return;
    std::vector<std::string> given;
    for (const Draft& each : drafts)
        std::ranges::copy(hideSecrets(each.prepared.job, {}).secrets, std::back_inserter(given));
    const KnownSecrets secrets = withEnvironmentSecrets(given);
    std::map<std::string, std::shared_ptr<LaunchedCode>> projects;
    for (Draft& each : drafts) {
        const std::string directory = each.prepared.job.value("directory");
        if (auto& code = projects[directory]; !code)
            code = std::make_shared<LaunchedCode>(directory, request.checkout, m_runs.parent_path(),
                                                  secrets, progress);
        each.code = projects[directory];
        if (!each.code->warning().empty())
            each.prepared.report.warnings.push_back(each.code->warning());
    }
}

RunFolder Launcher::launch(const Job& job, const LaunchRequest& request,
                           const Progress& progress) const
{
    refuseInsideCommandJob();
    Draft checked = draft(job, request, readJsonIfWhole(hashesFileIn(m_runs)), progress);
    provideLibTorchFor(checked.prepared.job, m_programs, progress);
    requireCudaFor(checked.prepared.job, checked.needs, m_programs);
    checked.colour = nextColour(m_runs);
    addCode({&checked, 1}, request, progress);
    RunFolder run = unusedFolder();
    create(std::move(checked), run, {});
    m_queue.advance();
    submitToSlurm(run, m_programs);
    return run;
}

std::vector<RunFolder> Launcher::sweep(const Job& job, const LaunchRequest& request,
                                       const SweepRequest& sweep, const Progress& progress) const
{
    refuseInsideCommandJob();
    const auto all = sweepSettings(job, sweep);
    const Job common = withSettings(job, request);
    requireUsedParameters(common, all.front());
    if (sweep.halving && !canBeHalved(job.type()))
        throw InputError(
            msg("A %1 job trains nothing, so successive halving has nothing to compare.",
                job.type().name));
    const std::int64_t firstColour = nextColour(m_runs);
    std::vector<Draft> drafts;
    std::map<std::vector<std::string>, std::int64_t>
        colours; // runs that differ only in seed share one
    for (const std::vector<std::string>& settings : all) {
        progress.report({msg("Checking the runs"), std::ssize(drafts), std::ssize(all)});
        LaunchRequest own = request;
        own.settings.insert(own.settings.end(), settings.begin(), settings.end());
        const std::vector<std::string> shown = maskedSettings(common, settings);
        try {
            drafts.push_back(
                draft(job, own,
                      drafts.empty() ? readJsonIfWhole(hashesFileIn(m_runs)) : drafts.back().hashes,
                      progress));
        } catch (const InputError& error) {
            std::vector<Message> parts(shown.size());
            std::ranges::transform(shown, parts.begin(), verbatim);
            throw error.reworded(msg("With %1: %2", joinedBy("%1 and %2", parts), error.message()));
        }
        for (const Draft& earlier : drafts)
            drafts.back().prepared.trainedInputs.shareIfEqual(earlier.prepared.trainedInputs);
        std::vector<std::string> rest = settings;
        std::erase_if(rest, [](const std::string& each) { return each.starts_with("seed="); });
        drafts.back().colour =
            firstColour +
            colours.try_emplace(rest.empty() ? settings : rest, std::ssize(colours)).first->second;
        Job& named = drafts.back().prepared.job;
        named.set("name", named.value("name").get<std::string>() + " " + briefSettings(shown), {});
    }
    bool cudaWorks = false;
    for (const Draft& each : drafts) {
        provideLibTorchFor(each.prepared.job, m_programs, progress);
        cudaWorks = cudaWorks || requireCudaFor(each.prepared.job, each.needs, m_programs);
    }
    addCode(drafts, request, progress);
    const std::string id = newRunId();
    std::vector<RunFolder> runs;
    std::generate_n(std::back_inserter(runs), drafts.size(), [&] { return unusedFolder(); });
    const std::vector<std::size_t> order = queueOrder(runs.size(), sweep);
    HalvingRule rule{sweep.metric, sweep.goal};
    for (const std::size_t index : order)
        rule.runs.push_back(runs[index].id());
    for (const std::size_t index : order) {
        if (sweep.halving)
            drafts[index].halving = rule;
        create(std::move(drafts[index]), runs[index], id);
    }
    m_queue.advance();
    if (const auto first = std::ranges::find_if(runs, isWithSlurm); first != runs.end())
        submitToSlurm(*first, m_programs);
    return runs;
}

RunFolder Launcher::unusedFolder() const
{
    RunFolder run(m_runs / newRunId());
    while (std::filesystem::exists(run.path()))
        run = RunFolder(m_runs / newRunId());
    return run;
}

void Launcher::create(Draft checked, const RunFolder& run, const std::string& sweep) const
{
    PreparedJob& prepared = checked.prepared;
    createWorkspaceFolder(m_runs.parent_path());
    createFolders(m_runs);
    PendingFolder pending(run.path());
    const RunFolder draft(pending.path());
    const FileLock lock = FileLock::tryAcquire(draft.lockFile()).value();
    draft.write(
        RunLabels{.name = prepared.job.value("name"), .colour = checked.colour, .sweep = sweep});
    writeJsonFile(draft.hashesFile(), checked.hashes, Sync::No);
    if (!checked.hashes.empty())
        writeJsonFile(hashesFileIn(m_runs), checked.hashes, Sync::No);
    keepStartingPoint(prepared, draft, run);
    if (checked.code)
        checked.code->storeIn(draft, run);
    if (checked.halving)
        checked.halving->writeTo(draft);
    if (!prepared.trainedInputs.empty())
        prepared.trainedInputs.write(draft.path() / trainedInputsFileName);
    draft.write(RunProgress{.totalSteps = prepared.report.steps}, Sync::No);
    writeQueued(draft, run.path(),
                {.job = prepared.job.type().name,
                 .created = wallTime(),
                 .fingerprint = prepared.fingerprint,
                 .pace = prepared.report.pace,
                 .givenKeys = checked.givenKeys,
                 .parent = prepared.parents.empty() ? Json() : toJson(prepared.parents.front()),
                 .notes = prepared.report.notes,
                 .warnings = prepared.report.warnings},
                prepared, checked.stopAt);
    for (const Message& note : prepared.report.notes)
        draft.log(note.english());
    for (const Message& warning : prepared.report.warnings)
        draft.log("Warning: " + warning.english());
    pending.commit();
    enqueue(run, checked.needs);
}

void Launcher::resume(const RunFolder& run, const LaunchRequest& request,
                      const Progress& progress) const
{
    refuseInsideCommandJob();
    auto lock = FileLock::tryAcquire(run.lockFile());
    RunRecord record = run.record();
    if (!lock)
        throw InputError(msg("The run %1 is running already.", run.id()));
    if (isWithSlurm(run) ||
        (record.state == RunState::Queued && hasTicket(run) && damageToTicket(run).empty()))
        throw InputError(
            msg("The run %1 is queued or running already. To change it, stop it first.", run.id()));
    std::filesystem::remove(run.stopFile());
    std::filesystem::remove(run.killFile());
    if (record.state == RunState::Finished && hasWholeResult(run))
        throw InputError(msg("The run %1 has finished, so there is nothing to resume.", run.id()));

    const Job frozen = run.job();
    record.fingerprint = WorkspaceMove(run, record.launches, Job::read(run.configFile()))
                             .appliedToCommand(record.fingerprint);
    Job job = withSecretsOf(run, withSettings(frozen, request));
    fitRanksToDevices(job, frozen);
    const HashMemo memo;
    PreparedJob prepared = job.prepare(Preparation::Launch, progress);
    const auto needs = needsFor(prepared, request, m_programs);
    requireSameFingerprint(record.fingerprint, prepared);
    requireSameSecrets(run, prepared.job);
    provideLibTorchFor(prepared.job, m_programs, progress);
    requireCudaFor(prepared.job, needs, m_programs);
    if (const Json directory = prepared.job.givenValues().value("directory", Json());
        prepared.job.type().runsUserProgram &&
        (record.state == RunState::Failed || directory != frozen.value("directory"))) {
        // The user may have fixed what made it fail.
        LaunchedCode code(directory.get<std::string>(),
                          directory == frozen.value("directory") ? std::nullopt : request.checkout,
                          m_runs.parent_path(), withEnvironmentSecrets(secretsOf(run)), progress);
        code.supersedeIn(run);
    }
    if (const Json name = prepared.job.value("name"); name != frozen.value("name"))
        run.editLabels([&](RunLabels& labels) { labels.name = name; });
    writeJsonFile(run.hashesFile(), memo.known(), Sync::No);
    if (const auto earlier = SlurmSubmission::of(run, record))
        earlier->revokeToken();
    std::filesystem::remove(run.haltFile());
    std::filesystem::remove(run.rankFailureFile());
    writeQueued(run, run.path(), record, prepared, request.stopAt);
    run.announceChange();
    enqueue(run, needs);
    lock.reset();
    m_queue.advance();
    submitToSlurm(run, m_programs);
}

void Launcher::enqueue(const RunFolder& run, const std::optional<DeviceNeeds>& needs) const
{
    try {
        const Job job = run.job();
        if (!usesSlurm(job))
            return m_queue.add(run, needs);
        if (hasTicket(run)) // that of an earlier launch would start the run here
            m_queue.release(run);
        CheckReport unused;
        SlurmQueue::add(
            run, {SlurmPrograms::find(), sbatchOptionsFor(job, unused), asksSlurmForGpus(job)});
    } catch (const Error& error) {
        forgetEnvironment(run);
        run.recordEnd(RunState::Failed, error.message());
    }
}

} // namespace lathe

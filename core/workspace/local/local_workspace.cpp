#include "workspace/local/local_workspace.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/version.h"
#include "compare/verdict_side.h"
#include "jobs/examples.h"
#include "options/job_paths.h"
#include "runs/question_context.h"
#include "runs/run_repair.h"
#include "runs/spare_copies.h"
#include "scheduler/libtorch_fetch.h"
#include "scheduler/machine_facts.h"
#include "scheduler/slurm/slurm_submission.h"
#include "scheduler/workspace_folder.h"
#include "system/gpus/gpu_users.h"
#include "system/gpus/gpus.h"
#include "system/machine.h"
#include "workspace/local/answers/artifact_answers.h"
#include "workspace/local/checkpoint_actions.h"
#include "workspace/local/curve_service.h"
#include "workspace/local/data_preview.h"
#include "workspace/local/dependency_install.h"
#include "workspace/local/importer.h"
#include "workspace/local/registry.h"
#include "workspace/local/run_details.h"
#include "workspace/local/shared_files.h"
#include "workspace/local/stop_request.h"
#include "workspace/local/trash.h"

namespace lathe {
namespace {

class LocalWorkspace : public Workspace {
public:
    LocalWorkspace(const Path& folder, const Path& programs)
        : m_folder(folder), m_programs(programs), m_uploads(folder), m_launcher(folder, programs),
          m_queue(folder, programs), m_trash(folder), m_registry(folder, m_histories),
          m_worker(programs / "lathe-worker")
    {
    }

    Path location() const override { return m_folder; }

    std::vector<DeviceLoad> devices() override
    {
        const std::lock_guard lock(m_loadMutex);
        std::vector<DeviceLoad> loads{{processorName(), false, m_processorLoad.sample()}};
        for (const Gpu& gpu : surveyGpus().gpus) {
            loads.push_back({gpu.name, true, gpu.load, gpu.usedBytes, gpu.memoryBytes});
            for (const GpuUser& user : gpuUsers(gpu.id))
                loads.back().holders.push_back({user.name, user.isThisUser, user.bytes});
        }
        return loads;
    }

    Json diagnose() override { return diagnoseMachine(m_folder, m_worker); }

    Listing browse(const Path& path, const PageRequest& wanted) override
    {
        return listPath(resolvePath(path, m_folder), wanted);
    }

    FilePiece download(const Path& file, std::uint64_t offset, std::uint64_t count,
                       const Progress&) override
    {
        return readFilePiece(resolvePath(file, m_folder), offset, count);
    }

    std::vector<std::uint64_t> upload(const std::vector<UploadPiece>& pieces,
                                      const Progress&) override
    {
        std::vector<std::uint64_t> received(pieces.size());
        std::ranges::transform(pieces, received.begin(),
                               [&](const UploadPiece& piece) { return m_uploads.receive(piece); });
        return received;
    }

    Path placeUpload(const UploadedTree& tree, const Progress& progress) override
    {
        return m_uploads.place(tree, progress);
    }

    void discardUpload(const Path& folder) override { m_uploads.discard(folder); }

    void installDependency(const Dependency& dependency, const UploadedTree& tree,
                           const Progress& progress) override
    {
        installUploadedDependency(m_uploads, m_programs, dependency, tree, progress);
    }

    CheckedJob check(const Job& job, const Progress& progress) override
    {
        Job fitted = withoutRemoteMarks(job);
        fitRanksToDevices(fitted, Job(job.type()));
        PreparedJob prepared = fitted.prepare(Preparation::Check, progress);
        CheckReport& report = prepared.report;
        needsOf(prepared, m_programs);
        if (const std::uint64_t free = freeBytesAt(m_folder); report.diskBytes > free)
            report.warnings.push_back(msg("The run may need %1, but only %2 is free at %3.",
                                          formatBytes(report.diskBytes), formatBytes(free),
                                          m_folder));
        return {prepared.job, report};
    }

    DataPreview preview(const Job& job, const Progress&) override
    {
        return previewData(withoutRemoteMarks(job));
    }

    PlacedFiles placeFiles(const Job& job, const std::vector<Path>& paths, bool mayPickJob,
                           const Progress&) override
    {
        std::vector<Path> own(paths.size());
        std::ranges::transform(paths, own.begin(), [](const Path& path) {
            return resolvePath(withoutRemoteMark(path), ".");
        });
        return placeDroppedFiles(job, own, mayPickJob);
    }

    Job exampleJob(const std::string& name) override
    {
        createWorkspaceFolder(m_folder);
        // Earlier runs resume from their copy of the data, which another release may not repeat.
        return Job::read(writeExample(name, m_folder / "examples" / latheVersion() / name));
    }

    Job forkJob(const RunOrCheckpoint& parent) override
    {
        return forkOf(run(parent.run), parent.step);
    }

    RunSummary launch(const Job& job, const LaunchRequest& request,
                      const Progress& progress) override
    {
        return m_registry.summary(m_launcher.launch(job, request, progress));
    }

    std::vector<RunSummary> sweep(const Job& job, const LaunchRequest& request,
                                  const SweepRequest& sweep, const Progress& progress) override
    {
        std::vector<RunSummary> runs;
        for (const RunFolder& folder : m_launcher.sweep(job, request, sweep, progress))
            runs.push_back(m_registry.summary(folder));
        return runs;
    }

    RunSummary resume(const std::string& id, const LaunchRequest& request,
                      const Progress& progress) override
    {
        if (!isWithSlurm(run(id)) && repairRun(run(id))) {
            // That is all that a resume can do for a run with no work left.
            RunSummary repaired = summary(id);
            if (repaired.state == RunState::Finished || repaired.state == RunState::Imported)
                return repaired;
        }
        m_launcher.resume(run(id), request, progress);
        return summary(id);
    }

    void requestStop(const std::string& id, StopMode mode) override
    {
        askToStop(run(id), m_queue, mode);
    }

    QueueView queue(const QueueChange& change) override
    {
        if (!change.movedRun.empty())
            m_queue.move(run(change.movedRun), change.position);
        if (change.paused)
            m_queue.setPaused(*change.paused);
        m_queue.wake();
        return m_queue.view();
    }

    void label(const std::string& id, const LabelChange& change) override
    {
        changeLabels(run(id), change);
    }

    Path setTrashed(const RunOrCheckpoint& subject, bool trashed) override
    {
        const std::string& id = subject.run;
        if (subject.step)
            return (trashed ? trashCheckpoint : restoreCheckpoint)(run(id), *subject.step,
                                                                   m_trash.checkpointsOf(id));
        if (trashed)
            m_trash.take(run(id));
        else
            renamePath(existing("trash", id), m_folder / "runs" / id);
        return m_folder / (trashed ? "trash" : "runs") / id;
    }

    std::vector<RunSummary> trashedRuns() override { return m_trash.runs(); }

    std::vector<std::string> import(const Path& folder, const Progress& progress) override
    {
        return importLogs(m_folder, folder, Trashed::Restore, progress);
    }

    std::vector<RunSummary> list() override
    {
        m_queue.wake();
        return m_registry.list();
    }

    RunChanges changesSince(std::uint64_t cursor) override
    {
        m_queue.wake();
        m_curves.trim();
        m_imports.lookWhenDue(m_folder, [&] { return m_registry.importRoots(); });
        return m_registry.changesSince(cursor);
    }

    RunSummary summary(const std::string& id) override
    {
        const RunFolder folder = anyRun(id);
        if (isWithSlurm(folder))
            m_queue.wake(); // whoever waits for the run must hear of a job that ends without a word
        return m_registry.summary(folder);
    }

    RunDetails details(const std::string& id) override { return readRunDetails(run(id)); }

    HistoryChanges history(const std::string& id, const HistoryCursor& cursor,
                           const Progress& progress) override
    {
        return m_curves.history(anyRun(id), cursor, progress);
    }

    LogPiece log(const std::string& id, std::uint64_t offset) override
    {
        return readLogPiece(run(id), offset);
    }

    std::vector<CheckpointEntry> checkpoints(const std::string& id) override
    {
        return listCheckpoints(run(id));
    }

    RunVerdict compare(const ComparisonRequest& request, const Progress& progress) override
    {
        RunVerdict verdict =
            compareRuns(summary(request.first), summary(request.second), request.seed, progress);
        limitChangedRows(verdict, request.mostRows);
        return verdict;
    }

    std::vector<HeldCategories> exportModel(const std::string& location, const Path& target,
                                            const Progress& progress) override
    {
        lathe::exportModel(requireArtifact(location), target, progress);
        return heldCategories(target);
    }

    NlaResolution writeSidecar(const Path& folder, const NlaRequest& request,
                               const NlaLineage& lineage, const Progress& progress) override
    {
        return writeNlaModel(folder, request, lineage, progress);
    }

    std::string askEncoded(const std::string& id, const EncodedQuestion& question,
                           const Progress& progress) override
    {
        const RunFolder folder = run(id);
        const JobType& type = jobType(folder.record().job);
        const auto askWorker = [&](const Json& request) {
            provideLibTorchForCpu(m_programs, progress);
            return m_worker.ask(request);
        };
        for (const auto& [name, answer] : type.answerers) {
            if (name == question.name)
                return answer(question.arguments, {folder, askWorker, m_recent, progress});
        }
        throw InputError(msg("A %1 run cannot answer %2.", type.name, inQuotes(question.name)));
    }

    std::string inspectEncoded(const EncodedQuestion& question, const Progress& progress) override
    {
        if (auto answer = m_curves.answer(question, progress))
            return std::move(*answer);
        for (const auto answerers : {artifactAnswerers, pathAnswerers, runAnswerers,
                                     tokenizerAnswerers, verdictAnswerers}) {
            for (const auto& [name, answer] : answerers()) {
                if (name == question.name)
                    return answer(question.arguments, {m_worker, m_recent, progress});
            }
        }
        throw InputError(msg("The workspace cannot answer %1.", inQuotes(question.name)));
    }

private:
    /// The folder of a run under `section`, which is "runs" or "trash".
    Path existing(const char* section, const std::string& id) const
    {
        Path path = m_folder / section / id;
        if (!isPlainFileName(id) || id.starts_with('.') || !std::filesystem::is_directory(path))
            throw noSuchRun(id, m_folder / section);
        return path;
    }

    RunFolder anyRun(const std::string& id) const { return RunFolder(existing("runs", id)); }

    /// As anyRun(), but refuses a run that this user cannot read.
    RunFolder run(const std::string& id) const
    {
        RunFolder folder = anyRun(id);
        if (const Message cause = whyUnreadable(folder); !cause.empty())
            throw InputError(cause);
        return folder;
    }

    Path m_folder;
    Path m_programs;
    UploadStore m_uploads;
    Launcher m_launcher;
    RunQueue m_queue;
    Trash m_trash;
    HistoryCache m_histories;
    CurveService m_curves{m_folder / "runs", m_histories};
    Registry m_registry;
    ImportWatch m_imports;
    WorkerClient m_worker;
    RecentValues m_recent;
    std::mutex m_loadMutex;
    ProcessorLoad m_processorLoad;
};

} // namespace

std::shared_ptr<Workspace> makeLocalWorkspace(const Path& folder, const Path& programs)
{
    return std::make_shared<LocalWorkspace>(folder, programs);
}

} // namespace lathe

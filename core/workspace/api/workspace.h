#pragma once

#include "base/wire/question.h"
#include "compare/verdict.h"
#include "jobs/dropped_files.h"
#include "logs/history_changes.h"
#include "models/export/model_export.h"
#include "nla/nla_writer.h"
#include "scheduler/launcher.h"
#include "system/missing_dependency.h"
#include "workspace/api/artifact_questions.h"
#include "workspace/api/file_transfer.h"
#include "workspace/api/label_change.h"
#include "workspace/api/run_values.h"
#include "workspace/api/uploads.h"

#include <memory>

namespace lathe {

/// A job that has passed its checks.
struct CheckedJob {
    Job job; ///< with every option resolved
    CheckReport report;
};

/// The first rows of a job's main file, and what its columns can be for.
struct DataPreview {
    TablePreview table;
    std::vector<DataForm::Role> roles;
    TablePreview secondTable;
    std::string secondKey; ///< as DataForm::SecondTable::key; "" without a second table
};

/// A user's processes on a GPU, and the memory that they hold.
struct MemoryHolder {
    std::string user;
    bool isThisUser = false;
    std::uint64_t bytes = 0;
};

/// A processor or a GPU, and how busy it is.
struct DeviceLoad {
    std::string name;
    bool isGpu = false;
    double load = 0; ///< from 0 to 1
    std::uint64_t usedBytes = 0;
    std::uint64_t memoryBytes = 0;     ///< 0 for a processor
    std::vector<MemoryHolder> holders; ///< the largest first
};

/// All that the command line and the window do with runs. Every argument and answer is a value that
/// can cross a wire, and every path is on the workspace's machine: a caller may show it or pass it
/// back, but never opens it. Only a Job, a LaunchRequest and placeFiles() hold paths as users write
/// them; given_paths.h converts the others. Threads may share a workspace. A refusal is an
/// InputError, and changes nothing.
///
/// A new method also goes into workspace/remote/methods.h and the contract suite.
class Workspace {
public:
    virtual ~Workspace() = default;

    /// The workspace's folder. It never blocks.
    virtual Path location() const = 0;
    /// The server's name as the user gave it, or "" for this machine. It never blocks.
    virtual std::string host() const { return {}; }
    /// The processor's load is the mean since the last call.
    virtual std::vector<DeviceLoad> devices() = 0;
    /// Versions, devices, and why CUDA is or is not usable.
    virtual Json diagnose() = 0;

    /// A relative path starts at location(), and ~ is the home folder there. file_transfer.h has
    /// the loops around these two.
    virtual Listing browse(const Path& path, const PageRequest& wanted) = 0;
    virtual FilePiece download(const Path& file, std::uint64_t offset, std::uint64_t count,
                               const Progress& progress) = 0;

    /// Returns how many bytes of each piece's file have arrived. uploads.h has the loop around it.
    virtual std::vector<std::uint64_t> upload(const std::vector<UploadPiece>& pieces,
                                              const Progress& progress) = 0;
    /// Gives uploaded contents their names, and returns the folder that holds them.
    virtual Path placeUpload(const UploadedTree& tree, const Progress& progress) = 0;
    /// Removes the folder of a Private tree.
    virtual void discardUpload(const Path& folder) = 0;
    /// Moves uploaded contents into the cache where this machine would have fetched them. With an
    /// empty tree, it fetches them itself.
    virtual void installDependency(const Dependency& dependency, const UploadedTree& tree,
                                   const Progress& progress) = 0;

    /// Reads a job's data and resolves its options. It downloads nothing and runs nothing.
    virtual CheckedJob check(const Job& job, const Progress& progress) = 0;
    virtual DataPreview preview(const Job& job, const Progress& progress) = 0;
    /// As placeDroppedFiles().
    virtual PlacedFiles placeFiles(const Job& job, const std::vector<Path>& paths, bool mayPickJob,
                                   const Progress& progress) = 0;
    /// The example's job, with its data written into the workspace.
    virtual Job exampleJob(const std::string& name) = 0;
    /// The job that starts from a checkpoint's weights; without a step, from the run's best.
    virtual Job forkJob(const RunOrCheckpoint& parent) = 0;

    /// These three return as soon as the runs are queued.
    virtual RunSummary launch(const Job& job, const LaunchRequest& request,
                              const Progress& progress) = 0;
    virtual std::vector<RunSummary> sweep(const Job& job, const LaunchRequest& request,
                                          const SweepRequest& sweep, const Progress& progress) = 0;
    virtual RunSummary resume(const std::string& id, const LaunchRequest& request,
                              const Progress& progress) = 0;
    /// Does nothing to a run that is not active. A kill may take some seconds.
    virtual void requestStop(const std::string& id, StopMode mode) = 0;
    /// Returns the queue as it is after the change.
    virtual QueueView queue(const QueueChange& change) = 0;

    virtual void label(const std::string& id, const LabelChange& change) = 0;
    /// Moves it into the trash or out of it, and returns the folder that it then has.
    virtual Path setTrashed(const RunOrCheckpoint& subject, bool trashed) = 0;
    virtual std::vector<RunSummary> trashedRuns() = 0;
    /// Follows other tools' logs in place, and returns their runs' ids, whether they are new or
    /// not.
    virtual std::vector<std::string> import(const Path& folder, const Progress& progress) = 0;

    /// Every run, the newest first.
    virtual std::vector<RunSummary> list() = 0;
    /// Keeps a list of runs up to date, from the cursor 0 on. It also finds new logs in imported
    /// folders.
    virtual RunChanges changesSince(std::uint64_t cursor) = 0;
    virtual RunSummary summary(const std::string& id) = 0;
    virtual RunDetails details(const std::string& id) = 0;
    /// The points that a reader with that cursor lacks. FollowedHistory keeps the cursor.
    virtual HistoryChanges history(const std::string& id, const HistoryCursor& cursor,
                                   const Progress& progress) = 0;
    virtual LogPiece log(const std::string& id, std::uint64_t offset) = 0;
    /// The output first, then from the newest checkpoint to the oldest. It reads no weights.
    virtual std::vector<CheckpointEntry> checkpoints(const std::string& id) = 0;
    virtual RunVerdict compare(const ComparisonRequest& request, const Progress& progress) = 0;

    /// Writes a model folder with a card and a script, and says which of the data's values it
    /// holds.
    virtual std::vector<HeldCategories> exportModel(const std::string& location, const Path& target,
                                                    const Progress& progress) = 0;
    /// Writes `folder`/nla_meta.yaml from the sidecar that `request` resolves to.
    virtual NlaResolution writeSidecar(const Path& folder, const NlaRequest& request,
                                       const NlaLineage& lineage, const Progress& progress) = 0;

    /// Asks a run what only its job can answer. Each job's folder has its questions.
    template <typename Question>
    typename Question::Answer ask(const std::string& id, const Question& question,
                                  const Progress& progress = {})
    {
        return decoded<typename Question::Answer>(
            askEncoded(id, EncodedQuestion::of(question), progress));
    }
    virtual std::string askEncoded(const std::string& id, const EncodedQuestion& question,
                                   const Progress& progress) = 0;

    /// Asks about files, and changes nothing. The questions are in this folder's *_questions.h.
    template <typename Question>
    typename Question::Answer inspect(const Question& question, const Progress& progress = {})
    {
        return decoded<typename Question::Answer>(
            inspectEncoded(EncodedQuestion::of(question), progress));
    }
    virtual std::string inspectEncoded(const EncodedQuestion& question,
                                       const Progress& progress) = 0;
};

} // namespace lathe

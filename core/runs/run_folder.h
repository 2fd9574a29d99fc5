#pragma once

#include "base/json.h"
#include "logs/log_tree.h"
#include "options/job.h"

#include <optional>

namespace lathe {

enum class RunState {
    Queued,
    Running,
    Stopping,
    Stopped,
    Finished,
    Failed,
    Crashed,
    Imported,
    Unreadable ///< this user has no permission to read it; never stored
};

std::string stateName(RunState state);
/// Throws InputError for an unknown name.
RunState parseState(const std::string& name);
/// Whether the run has processes, or is about to.
bool isActive(RunState state);

/// run.json. Only the holder of the run's lock writes it.
struct RunRecord {
    std::string job;
    RunState state = RunState::Queued;
    double created = 0;      ///< seconds since 1970
    Message error;           ///< why it failed or crashed
    std::int64_t stopAt = 0; ///< the step at which this launch ends; 0 is off
    Json fingerprint = Json::object();
    Json launches = Json::array(); ///< the time, build, machine and workspace of each
    StepPace pace;
    std::vector<std::string> givenKeys; ///< the other options were defaults, or were worked out
    Json parent;                        ///< the run, step and weights that it started from, or null
    std::vector<Message> notes;         ///< how its data was read and split
    std::vector<Message> warnings;      ///< what a reader of its result should know
};

/// labels.json: what users say about a run.
struct RunLabels {
    std::string name;
    std::vector<std::string> tags;
    std::string note;
    std::vector<std::int64_t> pins; ///< steps whose checkpoints are kept
    bool archived = false;
    std::int64_t colour = 0; ///< an index for paletteColour(); consecutive runs differ
    std::string sweep;       ///< the id that the runs of one sweep share, or ""
};

/// Okabe and Ito's colours for colour-blind readers, as 0xRRGGBB. The index wraps around.
std::uint32_t paletteColour(std::int64_t place);

/// progress.json: how far the worker has come.
struct RunProgress {
    Message stage;
    std::int64_t step = 0;
    std::int64_t totalSteps = 0;
    double examplesPerSecond = 0;
    double secondsLeft = 0; ///< 0 when unknown
    std::string bestMetric; ///< such as "validation/f1"; "" before the first validation
    double bestValue = 0;
    std::int64_t bestStep = 0;
    std::uint64_t peakMemory = 0; ///< resident bytes of all its processes, over all launches
    Message warning;              ///< what is going wrong with training, such as a collapse
};

/// import.json, which an imported run has in place of run.json and config.yaml.
struct ImportRecord {
    LogSource source;
    Path root; ///< the folder that was imported, where more runs may appear
    double created = 0;
};

Json toJson(const RunLabels& labels);
/// The fields of progress.json, with the translatable form of the stage under "messages".
Json toStoredJson(const RunProgress& progress);
/// The inverses of toJson() and toStoredJson(). They throw Json::exception for a missing or
/// mistyped field.
RunLabels labelsFromJson(const Json& json);
RunProgress progressFromJson(const Json& json);

/// The files of one run. Readers throw InputError for a file that is damaged or too new.
class RunFolder {
public:
    explicit RunFolder(Path path) : m_path(std::move(path)) {}

    const Path& path() const { return m_path; }
    std::string id() const { return m_path.filename(); }

    Path workspace() const { return m_path.parent_path().parent_path(); }

    /// Whether a command job's program writes into this folder too. Many write a config.yaml of
    /// their own, so the options are then in a hidden file, and config.yaml is only a copy.
    bool isShared() const;
    Path hiddenConfigFile() const { return m_path / ".config.yaml"; }
    Path configFile() const { return isShared() ? hiddenConfigFile() : m_path / "config.yaml"; }
    Path recordFile() const { return m_path / "run.json"; }
    Path labelsFile() const { return m_path / "labels.json"; }
    Path importFile() const { return m_path / "import.json"; }
    Path progressFile() const { return m_path / "progress.json"; }
    Path resultFile() const { return m_path / "result.json"; }
    Path logFile() const { return m_path / "log.txt"; }
    Path badRowsFile() const { return m_path / "bad-rows.txt"; }
    Path lockFile() const { return m_path / ".lock"; }
    Path labelsLockFile() const { return m_path / ".labels.lock"; }
    Path stopFile() const { return m_path / ".stop"; }
    Path killFile() const { return m_path / ".kill"; }
    /// The HashMemo of the last launch, for its workers.
    Path hashesFile() const { return m_path / ".hashes"; }
    /// Exists from a stop request until the next resume, so that a launcher such as torchrun does
    /// not restart the run.
    Path haltFile() const { return m_path / ".halted"; }
    /// Where a rank under another launcher leaves the cause of its failure, for rank 0.
    Path rankFailureFile() const { return m_path / ".rank-failure"; }
    /// Reserves disk space, which is freed so that a run's end can be recorded on a full disk.
    Path reserveFile() const { return m_path / ".reserve"; }
    /// What the run was made with: provenance/provenance.h has its files.
    Path provenance() const { return m_path / ".provenance"; }
    /// For a command whose code has changed since the launch, the changed files as they were.
    Path launchTimeFiles() const { return m_path / ".work"; }
    Path systemLoadFile() const { return m_path / ".system-load"; }
    Path halvingFile() const { return m_path / ".halving.json"; }
    Path checkpoints() const { return m_path / "checkpoints"; }
    Path parts() const { return m_path / "parts"; }
    Path tokens() const { return m_path / "tokens"; }
    Path merges() const { return m_path / "merges"; }
    Path output() const { return m_path / "output"; }
    /// A fork's own copy of the model that it started from.
    Path start() const { return m_path / "start"; }
    Path predictionsFile(const std::string& split) const;

    RunRecord record() const;
    /// The run's job, under the data rules that it began with. Paths into the workspace lead to
    /// where that is now, and a command has references in place of its secrets.
    Job job() const;
    RunLabels labels() const;
    /// Reads import.json. Nothing for one of Lathe's own runs.
    std::optional<ImportRecord> imported() const;
    /// Reads progress.json. Empty when that is missing or damaged, as the worker does not sync it.
    RunProgress progress() const;
    Json result() const;
    /// Whether one of its JSON records is gone or does not parse as that record.
    bool isDamaged(const Path& file) const;
    /// A reader of the run's metric logs, which has read nothing yet.
    LogTree metricLogs() const;

    void write(const RunRecord& record) const;
    void write(const RunLabels& labels) const;
    void write(const ImportRecord& record) const;
    void write(const RunProgress& progress, Sync sync) const;
    /// Writes result.json, with the warnings of run.json added in English.
    void writeResult(Json result) const;
    /// Logs and records how a launch ended, even on a full disk. The caller holds the run's lock.
    void recordEnd(RunState state, const Message& error) const;
    bool isAskedToStop() const;

    /// Reads, changes and writes the labels, while no other program does.
    void editLabels(const std::function<void(RunLabels&)>& edit) const;
    /// Touches the folder of runs, so that watchers of the workspace read inactive runs again.
    void announceChange() const;

    /// Adds a line with the time to log.txt. A full disk loses the line and throws nothing.
    void log(const std::string& message) const;

private:
    Path m_path;
};

/// The output folder if `path` is the folder of a run that has one; else `path` itself.
Path outputIfRun(const Path& path);

} // namespace lathe

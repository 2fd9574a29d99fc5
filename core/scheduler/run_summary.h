#pragma once

#include "runs/run_folder.h"
#include "scheduler/run_facts.h"

namespace lathe {

/// A run as lists show it.
struct RunSummary {
    std::string id;
    Path folder;
    std::string job; ///< of an imported run, the format of its log
    RunState state = RunState::Failed;
    double created = 0;
    Message error; ///< why it failed or crashed, or which of its files is damaged
    RunLabels labels;
    RunProgress progress;
    Json result; ///< null until it has finished
    Json parent; ///< as in RunRecord
    StepPace pace;
    std::vector<std::int64_t> checkpoints;
    std::optional<ImportRecord> imported;
    /// Never null. An active run has no metrics here.
    std::shared_ptr<const RunFacts> facts = RunFacts::none();
    std::vector<std::string> edited; ///< the records that are not as Lathe wrote them
    std::int64_t slurmJob = 0;       ///< the id of its last launch's Slurm job; 0 if there is none
    /// `result` and `facts` are left out, and follow soon. Only RunChanges has such summaries.
    bool isBrief = false;

    bool canResume() const
    {
        return state == RunState::Stopped || state == RunState::Failed ||
               state == RunState::Crashed;
    }
    /// Whether the run can have checkpoints, or a model as its output.
    bool hasModels() const;
    /// The run's job type. Null for an imported or a damaged run.
    const JobType* type() const;
};

/// Reads a summary, without `facts`, from the run's small files and its lock. A damaged run comes
/// back with its `error` set.
RunSummary readRunSummary(const RunFolder& folder);

InputError noSuchRun(const std::string& id, const Path& folder);

/// The run's metrics sorted by name, with the best step that the run itself chose.
std::vector<MetricSummary> metricSummaries(const RunSummary& run, const MetricHistory& history);

/// Adds the facts, and for an imported run what its log says of its progress and its labels.
void addFacts(RunSummary& run, const MetricHistory& history);

/// The summary as the command line prints it.
Json toJson(const RunSummary& run);

std::vector<std::string> idsOf(std::span<const RunSummary> runs);

/// The runs of the sweep `id`, in the reverse of their order in `runs`; none for an unknown id.
std::vector<RunSummary> sweepNamed(const std::vector<RunSummary>& runs, const std::string& id);

/// The run that has this id, else this name, else an id with this prefix. Throws InputError when
/// there is none, or more than one.
const RunSummary& findRun(const std::vector<RunSummary>& runs, const std::string& reference);

} // namespace lathe

#pragma once

#include "runs/metric_history.h"
#include "runs/run_folder.h"

namespace lathe {

/// A run as lists show it.
struct RunSummary {
    std::string id;
    Path folder;
    std::string job;
    RunState state = RunState::Failed;
    double created = 0;
    std::string error; ///< why it failed or crashed, or which of its files is damaged
    RunLabels labels;
    RunProgress progress;
    Json result;                        ///< null until it has finished
    std::vector<MetricSummary> metrics; ///< none while it is active
    Json parent;                        ///< as in RunRecord

    bool canResume() const { return !isActive(state) && state != RunState::Finished; }
    /// Whether it can have checkpoints, or a model as its output.
    bool hasModels() const;
};

/// From the run's small files and its lock, without the metrics. A damaged run comes back with
/// its `error` set.
RunSummary readRunSummary(const RunFolder& folder);

/// As the command line prints it.
Json toJson(const RunSummary& run);

/// The run that has this id, else this name, else an id that starts so. Throws InputError when
/// there is none, or more than one.
const RunSummary& findRun(const std::vector<RunSummary>& runs, const std::string& reference);

} // namespace lathe

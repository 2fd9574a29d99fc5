#include "jobs/run_model.h"

#include "runs/checkpoints.h"

#include <algorithm>

namespace lathe {

Path modelFolderOf(const RunFolder& run)
{
    const RunRecord record = run.record();
    if (const auto borrowed = jobType(record.job).borrowedModel)
        return borrowed->folder(run.job());
    if (record.state == RunState::Finished)
        return run.output();
    const Checkpoints checkpoints(run);
    const std::vector<std::int64_t> steps = checkpoints.steps();
    if (steps.empty())
        throw InputError(
            msg("This run has no checkpoint yet. It saves one at its first validation."));
    const std::int64_t best = run.progress().bestStep;
    return checkpoints.folderOf(std::ranges::count(steps, best) > 0 ? best : steps.back());
}

std::int64_t stepOfModel(const Path& folder)
{
    return ModelSidecar::read(folder).value_or(ModelSidecar()).step;
}

Path predictionsOfModel(const RunFolder& run, const std::string& split)
{
    return run.record().state == RunState::Finished
               ? run.predictionsFile(split)
               : modelFolderOf(run) / checkpointPredictionsFileName;
}

} // namespace lathe

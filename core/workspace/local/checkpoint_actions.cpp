#include "workspace/local/checkpoint_actions.h"

#include "runs/checkpoints.h"
#include "runs/training_state.h"
#include "scheduler/slurm/slurm_submission.h"
#include "system/file_lock.h"

#include <algorithm>

namespace lathe {
namespace {

std::optional<TrainingState> stateIn(const Path& checkpoint)
{
    try {
        return TrainingState::read(checkpoint);
    } catch (const InputError&) {
        return std::nullopt; // FindDamage reports it
    }
}

FileLock lockIdleRun(const RunFolder& run)
{
    auto lock = FileLock::tryAcquire(run.lockFile());
    if (!lock || isWithSlurm(run))
        throw InputError(msg("The run %1 is still going. Stop it first.", run.id()));
    return std::move(*lock);
}

} // namespace

std::vector<CheckpointEntry> listCheckpoints(const RunFolder& run)
{
    const Checkpoints checkpoints(run);
    const RunProgress progress = run.progress();
    const std::vector<std::int64_t> pins = readRunSummary(run).labels.pins; // tolerates damage
    std::vector<CheckpointEntry> entries;
    for (const std::int64_t step : checkpoints.steps()) {
        const Path folder = checkpoints.folderOf(step);
        const auto state = stateIn(folder);
        entries.push_back({step, folder, folderSize(folder),
                           state && state->latest.step == step ? std::optional(state->latest.score)
                                                               : std::nullopt,
                           false, step == progress.bestStep, std::ranges::count(pins, step) > 0});
    }
    if (std::filesystem::exists(run.output() / sidecarFileName))
        entries.push_back(
            {progress.bestStep, run.output(), folderSize(run.output()),
             progress.bestMetric.empty() ? std::nullopt : std::optional(progress.bestValue), true});
    std::ranges::reverse(entries);
    return entries;
}

Path trashCheckpoint(const RunFolder& run, std::int64_t step, const Path& trash)
{
    const FileLock lock = lockIdleRun(run);
    const Path folder = checkpointAt(run, Checkpoints(run).steps(), step);
    if (const RunLabels labels = run.labels(); std::ranges::count(labels.pins, step) > 0)
        throw InputError(msg("%1 is pinned. Unpin it first.", stepName(step)));
    const Checkpoints checkpoints(run);
    for (const std::int64_t later : checkpoints.steps()) {
        const auto state = stateIn(checkpoints.folderOf(later));
        if (later > step && state && state->best.step == step &&
            run.record().state != RunState::Finished)
            throw InputError(msg("%1 holds the best weights, which a resume from %2 needs.",
                                 stepName(step), stepName(later)));
    }
    createFolders(trash);
    Path target = trash / stepName(step);
    if (std::filesystem::exists(target)) // the run has been through that step twice
        removeFolder(target);
    renamePath(folder, target);
    return target;
}

Path restoreCheckpoint(const RunFolder& run, std::int64_t step, const Path& trash)
{
    const FileLock lock = lockIdleRun(run);
    Path folder = Checkpoints(run).folderOf(step);
    if (!std::filesystem::exists(trash / stepName(step)))
        throw InputError(msg("The trash has no %1 of the run %2.", stepName(step), run.id()));
    if (std::filesystem::exists(folder))
        throw InputError(msg("The run %1 has saved %2 again.", run.id(), stepName(step)));
    renamePath(trash / stepName(step), folder);
    return folder;
}

void changeLabels(const RunFolder& run, const LabelChange& change)
{
    run.editLabels([&](RunLabels& labels) {
        if (change.pin)
            checkpointAt(run, Checkpoints(run).steps(), *change.pin);
        change.applyTo(labels);
    });
}

} // namespace lathe

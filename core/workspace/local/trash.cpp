#include "workspace/local/trash.h"

#include "scheduler/slurm/slurm_submission.h"
#include "system/file_lock.h"

#include <algorithm>

namespace lathe {

void Trash::take(const RunFolder& run) const
{
    const bool waits = readRunSummary(run).state == RunState::Queued || isWithSlurm(run);
    const auto lock = waits ? std::nullopt : FileLock::tryAcquire(run.lockFile());
    if (!lock)
        throw InputError(msg("The run %1 is still going. Stop it first.", run.id()));
    createFolders(m_folder);
    renamePath(run.path(), m_folder / run.id());
}

std::vector<RunSummary> Trash::runs() const
{
    std::vector<RunSummary> found;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(m_folder, missing)) {
        if (entry.path().has_extension())
            continue;
        RunSummary run = readRunSummary(RunFolder(entry.path()));
        if (pathExists(entry.path())) // else it was restored meanwhile
            found.push_back(std::move(run));
    }
    std::ranges::sort(found, std::greater<>(), &RunSummary::created);
    return found;
}

} // namespace lathe

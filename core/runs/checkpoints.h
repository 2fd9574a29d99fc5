#pragma once

#include "runs/run_folder.h"

#include <functional>
#include <set>

namespace lathe {

/// A checkpoint, and whether its files are as they were written.
struct CheckpointInfo {
    std::int64_t step = 0;
    std::uint64_t bytes = 0;
    Message damage; ///< empty when the checkpoint is intact
};

/// The checkpoints of one run. Each is a folder with a list of its files' hashes.
class Checkpoints {
public:
    explicit Checkpoints(RunFolder run) : m_run(std::move(run)) {}

    Path folderOf(std::int64_t step) const;
    /// The steps that have a checkpoint, from the oldest to the newest.
    std::vector<std::int64_t> steps() const;
    /// Verifies the checkpoint of that step against its hashes, which reads every byte.
    CheckpointInfo inspect(std::int64_t step) const;
    /// Verifies only the checkpoint's weights file. Empty when that is intact.
    Message damageToWeights(std::int64_t step) const;
    /// Throws InputError for a checkpoint that a newer Lathe wrote, lest it count as damaged.
    void requireKnownVersion(std::int64_t step) const;

    /// Saves a checkpoint atomically. `fill` writes its files into the folder that it is given.
    void save(std::int64_t step, const std::function<void(const Path&)>& fill) const;
    /// Removes every checkpoint but `kept`, the pinned ones, and those that were set aside.
    void keepOnly(std::set<std::int64_t> kept) const;
    /// Renames a checkpoint to "step-N.damaged", so that the step can be saved again without loss.
    void setAside(std::int64_t step) const;

private:
    RunFolder m_run;
};

/// What is wrong with the checkpoint in `folder`. Empty if it is intact, or is no checkpoint.
Message damageToCheckpoint(const Path& folder);

/// The name of a step's checkpoint folder or part file, such as "step-00000100".
std::string stepName(std::int64_t step);
/// The inverse of stepName(). Nothing unless stepName() gives exactly that name.
std::optional<std::int64_t> parseStepName(const std::string& name);

} // namespace lathe

#pragma once

#include "runs/run_folder.h"

#include <functional>
#include <set>

namespace lathe {

/// A checkpoint, and whether its files are as they were written.
struct CheckpointInfo {
    std::int64_t step = 0;
    std::uint64_t bytes = 0;
    std::string damage; ///< "" when it is whole
};

/// The checkpoints of one run. Each is a folder with a list of its files' hashes.
class Checkpoints {
public:
    explicit Checkpoints(RunFolder run) : m_run(std::move(run)) {}

    Path folderOf(std::int64_t step) const;
    /// From the oldest to the newest.
    std::vector<std::int64_t> steps() const;
    /// Reads every byte of it.
    CheckpointInfo inspect(std::int64_t step) const;
    /// What is wrong with its weights alone, or "".
    std::string damageToWeights(std::int64_t step) const;
    /// Throws InputError for a checkpoint that a later Lathe wrote, which is not a damaged one.
    void requireKnownVersion(std::int64_t step) const;

    /// `fill` writes the files into the folder that it is given.
    void save(std::int64_t step, const std::function<void(const Path&)>& fill) const;
    /// Removes all but those, the pinned ones, and what was set aside.
    void keepOnly(std::set<std::int64_t> kept) const;
    /// Renames it to "step-N.damaged", so that the step can be saved again and nothing is lost.
    void setAside(std::int64_t step) const;

private:
    RunFolder m_run;
};

/// What is wrong with a checkpoint, wherever it is; "" also for a folder that is none.
std::string damageToCheckpoint(const Path& folder);

/// Such as "step-00000100".
std::string stepName(std::int64_t step);
/// Nothing unless stepName() gives exactly that name.
std::optional<std::int64_t> parseStepName(const std::string& name);

} // namespace lathe

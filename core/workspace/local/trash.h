#pragma once

#include "scheduler/run_summary.h"

namespace lathe {

/// The folder of a workspace that holds deleted runs and checkpoints.
class Trash {
public:
    explicit Trash(const Path& workspace) : m_folder(workspace / "trash") {}

    /// Moves the run into the trash. Throws InputError for one that waits or runs.
    void take(const RunFolder& run) const;
    /// The runs in the trash, the newest first.
    std::vector<RunSummary> runs() const;
    /// Where the deleted checkpoints of a run are kept.
    Path checkpointsOf(const std::string& id) const { return m_folder / (id + ".checkpoints"); }

private:
    Path m_folder;
};

} // namespace lathe

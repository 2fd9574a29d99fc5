#pragma once

#include "workspace/run_summary.h"

namespace lathe {

/// The SQLite index of a workspace's runs, so that listing them never reads their history. The
/// folders are the truth: an entry counts only while its run's files are unchanged, a locked
/// database is done without, and a garbled one is built again.
class Registry {
public:
    explicit Registry(Path workspace) : m_workspace(std::move(workspace)) {}

    /// The newest first.
    std::vector<RunSummary> list() const;
    RunSummary summary(const RunFolder& folder) const;

private:
    /// With `all`, entries of other runs are dropped.
    std::vector<RunSummary> summaries(const std::vector<RunFolder>& folders, bool all) const;

    Path m_workspace;
};

} // namespace lathe

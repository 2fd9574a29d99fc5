#pragma once

#include "runs/run_folder.h"

#include <set>

namespace lathe {

/// Rewrites those of a run's paths that lead into its own workspace, after that workspace has been
/// moved or copied.
class WorkspaceMove {
public:
    /// `launches` is RunRecord::launches, and `stored` is the run's job as it was written.
    WorkspaceMove(const RunFolder& run, const Json& launches, const Job& stored);

    Job appliedTo(Job job) const;
    /// Rewrites the paths in a command's words and parameters, the only ones in a fingerprint.
    Json appliedToCommand(Json options) const;

private:
    void inferFormerPlace(const Path& path, bool isOption);
    std::string movedPath(const std::string& path) const;
    std::string movedInText(std::string text) const;

    Path m_place;
    std::set<std::string> m_formerPlaces;
};

} // namespace lathe

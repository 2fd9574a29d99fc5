#pragma once

#include "compare/comparison.h"
#include "widgets/plot/curve_board.h"
#include "workspace/api/followed_history.h"

namespace lathe {

/// Everything that the Compare page computes in the background.
struct ComparedCurves {
    std::vector<ComparedRun> runs;
    std::map<std::string, std::shared_ptr<FollowedHistory>> followed; ///< by run id
    bool groupsSeeds = false;
    CurveSources sources;
    std::map<std::string, std::pair<std::int64_t, int>> swatches; ///< each run's colour and dash
    std::vector<OptionDifference> options;
    std::vector<MetricRow> metrics;
    QString problem; ///< about the first log that cannot be read in full
};

/// Reads the new points of the runs' logs in parallel, and builds their curves and tables. Returns
/// `earlier` itself when nothing has changed.
std::shared_ptr<const ComparedCurves>
compareCurves(Workspace& workspace, const std::vector<RunSummary>& runs, bool groupsSeeds,
              const std::shared_ptr<const ComparedCurves>& earlier, const Progress& progress);

} // namespace lathe

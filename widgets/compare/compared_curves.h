#pragma once

#include "compare/comparison.h"
#include "compare/curve_swatches.h"
#include "widgets/plot/curve_board.h"
#include "workspace/api/followed_history.h"
#include "workspace/api/verdict_questions.h"

namespace lathe {

/// A run to compare, with what has arrived of its metrics.
struct FollowedRun {
    PlacedRun placed;
    FollowedHistory::Snapshot metrics;
};

/// Everything that the Compare page computes in the background.
struct ComparedCurves {
    /// A workspace, and the id of one of its runs.
    using RunKey = std::pair<const Workspace*, std::string>;

    std::vector<FollowedRun> runs;
    bool groupsSeeds = false;
    CurveSources sources;
    std::map<RunKey, CurveSwatch> swatches;
    std::vector<OptionDifference> options;
    std::vector<MetricRow> metrics;
    /// The seeds whose group spans workspaces. No one workspace can thin their mean, so they are
    /// followed with every point.
    std::set<RunKey> spreadSeeds;
    QString problem; ///< about the first log that cannot be read in full

    std::vector<PlacedRun> placedRuns() const;
    std::vector<RunSummary> summaries() const;
};

/// Builds the runs' curves and tables. Returns `earlier` itself when nothing has changed.
std::shared_ptr<const ComparedCurves>
compareCurves(const std::vector<FollowedRun>& runs, bool groupsSeeds,
              const std::shared_ptr<const ComparedCurves>& earlier, const Progress& progress);

/// Fetches every point of the runs, and their verdict if they allow one, and writes the HTML
/// report.
void writeReport(const std::vector<PlacedRun>& runs, const Path& file, const Progress& progress);

} // namespace lathe

#pragma once

#include "widgets/plot/curve_board.h"
#include "widgets/runs/run_tab.h"
#include "workspace/api/followed_history.h"

namespace lathe {

/// A run's live curves, one plot for each metric.
class CurvesTab : public RunTab {
    Q_OBJECT

public:
    explicit CurvesTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void showHistory(const FollowedHistory::Snapshot& snapshot);

    Banner* m_damage = new Banner("curveDamage");
    CurveBoard* m_board;
    std::shared_ptr<FollowedRuns> m_followed;
};

} // namespace lathe

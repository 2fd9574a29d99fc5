#pragma once

#include "widgets/runs/run_tab.h"
#include "widgets/runs/scored_rows_view.h"

namespace lathe {

/// A finished predict run's rows, below their metrics if the input had labels.
class PredictResultsTab : public RunTab {
    Q_OBJECT

public:
    explicit PredictResultsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;

    bool m_isShown = false;
    QLabel* m_summary = makeParagraph();
    QFrame* m_card = makeFrame(makeColumn({m_summary}), "card", 10);
    ScoredRowsView* m_rows = new ScoredRowsView(m_workspace);
};

} // namespace lathe

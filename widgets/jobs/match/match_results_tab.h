#pragma once

#include "widgets/jobs/match/pair_browser.h"
#include "widgets/plot/plot.h"
#include "widgets/runs/run_tab.h"
#include "widgets/runs/scored_rows_view.h"

namespace lathe {

/// A finished match run: what each stage kept, the scores' histogram, and its pairs.
class MatchResultsTab : public RunTab {
    Q_OBJECT

public:
    explicit MatchResultsTab(std::shared_ptr<Workspace> workspace);

private:
    void clear() override;
    void refresh() override;
    void showCounts(const MatchAbout& about);
    void showHistogram(const MatchAbout& about);

    struct Count {
        QLabel* title = makeLabel({}, "muted");
        QLabel* value = makeLabel({}, "metric");
    };

    bool m_isLoaded = false;
    std::array<Count, 4> m_counts;
    QLabel* m_notes = new ElidedLabel("muted");
    QPushButton* m_save = makeButton(tr("Save as…"), "saveMatches", "primary");
    QPushButton* m_showTable = makeButton(tr("Show as table"), "showMatchTable");
    Plot* m_histogram = new Plot(tr("Candidates by score"));
    ScoredRowsView* m_rows = new ScoredRowsView(m_workspace);
    PairBrowser* m_browser = new PairBrowser(m_workspace);
};

} // namespace lathe

#pragma once

#include "widgets/jobs/match/pair_browser.h"
#include "widgets/plot/plot.h"
#include "widgets/runs/run_tab.h"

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
    void save(const char* file);

    struct Count {
        QLabel* title = makeLabel({}, "muted");
        QLabel* value = makeLabel({}, "metric");
    };

    bool m_isLoaded = false;
    std::array<Count, 4> m_counts;
    QLabel* m_notes = new ElidedLabel("muted");
    QPushButton* m_saveMatches = makeButton(tr("Save matches…"), "saveMatches", "primary");
    QPushButton* m_saveClusters = makeButton(tr("Save clusters…"), "saveClusters");
    Plot* m_histogram = new Plot(tr("Candidates by score"));
    Banner* m_saved = new Banner("savedMatches");
    Background m_saving;
    PairBrowser* m_browser = new PairBrowser(m_workspace);
};

} // namespace lathe

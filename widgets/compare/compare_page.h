#pragma once

#include "widgets/common/workspace_list.h"
#include "widgets/compare/compared_curves.h"
#include "widgets/compare/parallel_view.h"
#include "widgets/compare/run_picker.h"
#include "widgets/compare/verdict_tab.h"

#include <QSplitter>
#include <QTabWidget>

namespace lathe {

/// The Compare page: the chosen runs' curves, metrics, options, parallel coordinates and verdict.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    ComparePage(const std::shared_ptr<Workspace>& workspace, RunFeed* feed,
                WorkspaceList* workspaces);

    /// Selects the runs to compare. Of two runs, the first is the verdict's baseline.
    void compare(const std::vector<std::string>& ids) { m_picker->ticks()->setIds(ids); }
    std::vector<RunSummary> tickedRuns() const;
    void exportReport(const Path& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();
    void showCurrentTab();
    void showParallel(const std::vector<RunSummary>& runs);

    std::shared_ptr<Workspace> m_workspace;
    RunFeed* m_feed;
    RunPicker* m_picker;
    QCheckBox* m_groups = new QCheckBox(tr("Group seeds"));
    CurveBoard* m_board = new CurveBoard(m_groups);
    ValueTable* m_metrics = new ValueTable(tr("Metrics"), "comparedMetrics", {});
    ValueTable* m_options = new ValueTable(tr("Options that differ"), "comparedOptions", {});
    ContentOrHint* m_optionsView = new ContentOrHint(m_options);
    QComboBox* m_metric = new QComboBox;
    ParallelView* m_parallel = new ParallelView;
    VerdictTab* m_verdict;
    QTabWidget* m_tabs = new QTabWidget;
    ContentOrHint* m_view = new ContentOrHint(m_tabs);
    Banner* m_banner = new Banner("compareBanner");
    Banner* m_problem = new Banner("compareProblem");
    QSplitter* m_splitter = new QSplitter;
    std::shared_ptr<const ComparedCurves> m_shown;
    Background m_reading;
    Background m_exporting;
};

} // namespace lathe

#pragma once

#include "widgets/compare/code_tab.h"
#include "widgets/compare/comparison_table.h"
#include "widgets/compare/importance_tab.h"
#include "widgets/compare/parallel_view.h"
#include "widgets/compare/picked_histories.h"
#include "widgets/compare/saved_comparisons.h"
#include "widgets/compare/verdict_tab.h"
#include "widgets/plot/media_view.h"

#include <QSplitter>
#include <QTabWidget>

namespace lathe {

/// The Compare page: the chosen runs' curves, metrics, options, verdict, media and code.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(WorkspaceList* workspaces);

    /// Selects the runs to compare, in the current workspace. Of two runs, the first is the
    /// verdict's baseline.
    void compare(const std::vector<std::string>& ids);
    RunPicker* picker() const { return m_picker; }
    void exportReport(const Path& file);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// The selected runs that still exist, and whose options and results have arrived.
    std::vector<PickedRun> pickedRuns() const;
    void showSaved(const ComparisonState& state);
    void refresh();
    /// Builds the curves and tables from what has arrived.
    void combine();
    void showCurrentTab();
    void showParallel(const std::vector<RunSummary>& runs);

    WorkspaceList* m_workspaces;
    RunPicker* m_picker;
    QCheckBox* m_groups = new QCheckBox(tr("Group seeds"));
    CurveBoard* m_board = new CurveBoard(m_groups);
    ComparisonTable* m_metrics = new ComparisonTable(ComparisonTable::Kind::Metrics);
    ComparisonTable* m_options = new ComparisonTable(ComparisonTable::Kind::Options);
    ContentOrHint* m_optionsView = new ContentOrHint(m_options);
    QComboBox* m_metric = new QComboBox;
    ParallelView* m_parallel = new ParallelView;
    VerdictTab* m_verdict = new VerdictTab;
    ImportanceTab* m_importance = new ImportanceTab;
    MediaView* m_media = new MediaView;
    CodeTab* m_code = new CodeTab;
    QTabWidget* m_tabs = new QTabWidget;
    ContentOrHint* m_view = new ContentOrHint(m_tabs);
    Banner* m_banner = new Banner("compareBanner");
    Banner* m_problem = new Banner("compareProblem");
    QSplitter* m_splitter = new QSplitter;
    std::shared_ptr<const ComparedCurves> m_shown;
    PickedHistories m_histories;
    Background m_combining;
    bool m_isBehind = false; ///< more has arrived since m_combining was started
    Background m_exporting;
};

} // namespace lathe

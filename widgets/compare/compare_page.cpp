#include "widgets/compare/compare_page.h"

#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lathe {
namespace {

enum CompareTab {
    CurvesPane,
    MetricsPane,
    OptionsPane,
    ParallelPane,
    VerdictPane,
    ImportancePane,
    MediaPane,
    CodePane
};

/// A short name for each of the runs' workspaces: its host or its folder's name where that tells
/// them apart, else its whole title.
std::map<const OpenWorkspace*, std::string> placeNames(const std::vector<PickedRun>& runs)
{
    std::map<const OpenWorkspace*, std::string> names;
    for (const PickedRun& run : runs) {
        const WorkspaceAddress& address = run.workspace->address();
        names[run.workspace.get()] =
            address.isRemote() ? address.host : address.folder.filename().string();
    }
    std::map<std::string, int> uses;
    for (const auto& [workspace, name] : names)
        ++uses[name];
    for (auto& [workspace, name] : names) {
        if (uses[name] > 1 || name.empty())
            name = workspaceTitle(workspace->address()).toStdString();
    }
    return names;
}

} // namespace

ComparePage::ComparePage(WorkspaceList* workspaces)
    : m_workspaces(workspaces), m_picker(new RunPicker(workspaces))
{
    m_groups->setObjectName("groupSeeds");
    m_groups->setChecked(true);
    m_groups->setToolTip(
        tr("Plot runs that differ only in their seed as a mean with a min–max band"));
    m_metric->setObjectName("parallelMetric");
    m_metric->setAccessibleName(tr("Target metric"));
    m_metric->setMinimumWidth(260);
    QPushButton* report = makeButton(tr("Export report…"), "exportReport");
    m_tabs->setObjectName("compareTabs");
    m_tabs->setCornerWidget(makeFrame(makeRow({report}), "", 2));
    m_tabs->addTab(belowTabs(m_board), tr("Curves"));
    m_tabs->addTab(belowTabs(m_metrics), tr("Metrics"));
    m_tabs->addTab(belowTabs(m_optionsView), tr("Options"));
    m_tabs->addTab(
        belowTabs(makeFrame(
            makeColumn({makeRow({nullptr, makeLabel(tr("Target metric"), "muted"), m_metric}),
                        {m_parallel, 1}}),
            "card", 8)),
        tr("Parallel coordinates"));
    m_tabs->addTab(belowTabs(m_verdict), tr("Verdict"));
    m_tabs->addTab(belowTabs(m_importance), tr("Importance"));
    m_tabs->addTab(belowTabs(m_media), tr("Media"));
    m_tabs->addTab(belowTabs(m_code), tr("Code"));
    auto* saved = new SavedComparisons(workspaces, m_banner, [this] {
        return ComparisonState{m_picker->picked(), m_tabs->currentIndex(), m_groups->isChecked(),
                               m_metrics->filter()->text()};
    });
    connect(saved, &SavedComparisons::opened, this, &ComparePage::showSaved);
    m_splitter->addWidget(makeFrame(
        makeColumn({makeRow({makeLabel(tr("Compare"), "title"), nullptr, saved}), {m_picker, 1}})));
    m_splitter->addWidget(makeFrame(makeColumn({m_banner, m_problem, {m_view, 1}})));
    setLayout(makeSplitPage(m_splitter, {280, 860}, "compare/splitter"));

    m_banner->follow(m_exporting);
    m_problem->follow(m_combining);
    connect(&m_histories, &PickedHistories::progressed, this, [this](const ProgressUpdate& update) {
        m_problem->showProgress(update, [this] { m_picker->setPicked({}); });
    });
    connect(&m_histories, &PickedHistories::updated, this, [this] {
        m_isBehind = m_combining.isBusy();
        if (!m_isBehind)
            combine();
    });
    connect(m_picker, &RunPicker::pickedChanged, this, &ComparePage::refresh);
    connect(m_groups, &QCheckBox::toggled, this, &ComparePage::refresh);
    connect(m_board, &CurveBoard::axisChanged, this, &ComparePage::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ComparePage::showCurrentTab);
    connect(m_metric, &QComboBox::activated, this, &ComparePage::showCurrentTab);
    connect(&m_histories, &PickedHistories::polled, this, [this](const OpenWorkspace* workspace) {
        if (isVisible())
            m_histories.update(workspace);
        if (m_media->isVisible() && m_shown) // a new image changes no curve
            m_media->showRuns(m_shown->placedRuns());
    });
    connect(workspaces->current()->feed(), &RunFeed::changed, this, [this] {
        if (isVisible() && !m_shown && !m_combining.isBusy())
            combine(); // the hint depends on whether there are runs
    });
    connect(m_verdict, &VerdictTab::swapRequested, this, [this] {
        const std::vector<PickedRun> runs = m_picker->picked();
        m_picker->setPicked({runs.rbegin(), runs.rend()});
    });
    connect(report, &QPushButton::clicked, this, [this] {
        if (const QString file = askForFile(this, tr("Export report"), "html"); !file.isEmpty())
            exportReport(file.toStdString());
    });
}

void ComparePage::showEvent(QShowEvent* event)
{
    refresh();
    QWidget::showEvent(event);
}

void ComparePage::compare(const std::vector<std::string>& ids)
{
    std::vector<PickedRun> runs;
    runs.reserve(ids.size());
    for (const std::string& id : ids)
        runs.push_back({m_workspaces->current(), id});
    m_picker->showWorkspace(m_workspaces->current());
    m_picker->setPicked(std::move(runs));
}

void ComparePage::showSaved(const ComparisonState& state)
{
    m_groups->setChecked(state.groupsSeeds);
    m_metrics->filter()->setText(state.metricFilter);
    m_picker->setPicked(state.runs);
    m_tabs->setCurrentIndex(state.tab);
    const auto gone = static_cast<int>(std::ranges::count_if(state.runs, [](const PickedRun& run) {
        return run.workspace->feed()->isComplete() &&
               run.workspace->feed()->model()->find(run.id) == nullptr;
    }));
    m_banner->say("warning",
                  gone > 0 ? tr("Runs of this comparison that have been deleted: %1.").arg(gone)
                           : QString(),
                  tr("Dismiss"));
}

std::vector<PickedRun> ComparePage::pickedRuns() const
{
    std::vector<PickedRun> runs = m_picker->picked();
    std::erase_if(runs, [](const PickedRun& run) {
        const RunSummary* found = run.workspace->feed()->model()->find(run.id);
        return found == nullptr || found->isBrief;
    });
    return runs;
}

void ComparePage::refresh()
{
    m_histories.follow(m_picker->picked(),
                       m_shown ? m_shown->spreadSeeds : std::set<ComparedCurves::RunKey>());
    combine();
}

void ComparePage::combine()
{
    m_isBehind = false;
    const std::vector<PickedRun> picked = pickedRuns();
    if (picked.empty()) {
        m_combining.cancel();
        m_shown.reset();
        m_board->setSources({});
        m_problem->hide();
        m_picker->setSwatches({});
        return m_view->showHint(
            tr("Nothing to compare yet"),
            m_workspaces->current()->feed()->runs().empty()
                ? tr("Launch some runs, or drop a folder of another tool's logs on this window.")
                : tr("Select runs on the left. Select exactly two to also get a verdict."));
    }
    const auto places = placeNames(picked);
    const bool namesPlaces = places.size() > 1 || !places.contains(m_workspaces->current().get());
    std::map<std::pair<const OpenWorkspace*, std::string>, int> names;
    for (const PickedRun& each : picked)
        ++names[{each.workspace.get(),
                 each.workspace->feed()->model()->find(each.id)->labels.name}];
    static const FollowedHistory::Snapshot nothingYet;
    bool hasAny = false;
    std::vector<FollowedRun> runs;
    for (const PickedRun& each : picked) {
        RunSummary run = *each.workspace->feed()->model()->find(each.id);
        if (names[{each.workspace.get(), run.labels.name}] > 1)
            run.labels.name = each.workspace->feed()->model()->distinctName(run).toStdString();
        run.labels.name += namesPlaces ? " (" + places.at(each.workspace.get()) + ")" : "";
        const auto metrics = m_histories.metricsOf(each);
        hasAny = hasAny || metrics;
        runs.push_back(
            {{each.workspace->workspace(), std::move(run)}, metrics.value_or(nothingYet)});
    }
    // Runs do not share timestamps, so seeds cannot be averaged on the time axis.
    m_groups->setEnabled(!m_board->isByTime());
    if (!hasAny && m_histories.problem().isEmpty())
        return m_combining.cancel(); // the first answer is on its way
    m_combining.run(
        [runs = std::move(runs), groups = m_groups->isChecked() && m_groups->isEnabled(),
         earlier = m_shown](const Progress& progress) {
            return compareCurves(runs, groups, earlier, progress);
        },
        [this](const std::shared_ptr<const ComparedCurves>& curves) {
            if (std::exchange(m_shown, curves) != curves) {
                m_histories.follow(m_picker->picked(), curves->spreadSeeds);
                m_view->showContent();
                showCurrentTab();
            }
            const QString problem = m_histories.problem();
            m_problem->say("warning", problem.isEmpty() ? curves->problem : problem);
            if (m_isBehind)
                combine();
        });
}

void ComparePage::showCurrentTab()
{
    if (!m_shown)
        return;
    const std::vector<RunSummary> runs = m_shown->summaries();
    const bool hasScripts = std::ranges::any_of(
        runs, [](const RunSummary& run) { return MediaView::suits(run) && !run.imported; });
    for (const auto& [tab, shown] : {std::pair(ImportancePane, runs.size() > 3),
                                     {MediaPane, std::ranges::any_of(runs, MediaView::suits)},
                                     {CodePane, hasScripts && runs.size() < 4}}) {
        if (m_tabs->isTabVisible(tab) != shown)
            m_tabs->setTabVisible(tab, shown);
    }
    // Group colours and dashes apply only to the Curves tab.
    m_picker->setSwatches(m_tabs->currentIndex() == CurvesPane ? m_shown->swatches
                                                               : decltype(m_shown->swatches)());
    switch (m_tabs->currentIndex()) {
    case CurvesPane:
        return m_board->setSources(m_shown->sources);
    case MetricsPane:
        return m_metrics->showRuns(m_shown);
    case OptionsPane:
        if (m_shown->options.empty())
            return m_optionsView->showHint(tr("No option differs"),
                                           tr("Select a run with different options or data."));
        m_optionsView->showContent();
        return m_options->showRuns(m_shown);
    case ParallelPane:
        return showParallel(runs);
    case ImportancePane:
        return m_importance->showRuns(m_shown);
    case MediaPane:
        return m_media->showRuns(m_shown->placedRuns());
    case CodePane:
        return m_code->showRuns(m_shown->placedRuns());
    default:
        return m_verdict->showRuns(m_shown->placedRuns());
    }
}

void ComparePage::showParallel(const std::vector<RunSummary>& runs)
{
    QStringList names;
    for (const MetricRow& metric : m_shown->metrics)
        names << translated(metric.name);
    const int chosen =
        static_cast<int>(std::max<qsizetype>(0, names.indexOf(m_metric->currentText())));
    if (m_metric->property("names") != names) {
        m_metric->setProperty("names", names);
        m_metric->clear();
        m_metric->addItems(names);
        m_metric->setCurrentIndex(chosen);
    }
    m_parallel->showRuns(runs, m_shown->options,
                         names.isEmpty() ? MetricRow() : m_shown->metrics[chosen]);
}

void ComparePage::exportReport(const Path& file)
{
    if (!m_shown)
        return;
    m_exporting.run(
        [runs = m_shown->placedRuns(), file](const Progress& progress) {
            writeReport(runs, file, progress);
        },
        [this, file] { m_banner->say("note", tr("Saved %1.").arg(fromStd(file)), tr("Dismiss")); });
}

} // namespace lathe

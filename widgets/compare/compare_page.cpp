#include "widgets/compare/compare_page.h"

#include "compare/report.h"
#include "widgets/common/theme.h"

#include <QBoxLayout>
#include <QPushButton>

namespace lathe {
namespace {

enum CompareTab { CurvesPane, MetricsPane, OptionsPane, ParallelPane, VerdictPane };

QString titleOf(const MetricRow& metric)
{
    return translated(metric.name);
}

QString titleOf(const OptionDifference& option)
{
    return fromStd(option.key);
}

/// Fills a comparison table. Up to four runs get a column each; more get a row each, to be
/// sortable.
template <typename Line, typename CellOf>
void fillByRun(ValueTable* table, const std::vector<RunSummary>& runs,
               const std::vector<Line>& lines, CellOf cellOf)
{
    const bool sideBySide = runs.size() <= 4;
    QStringList titles{sideBySide ? QString() : ComparePage::tr("Run")};
    CellRows rows(sideBySide ? lines.size() : runs.size());
    for (std::size_t i = 0; i < (sideBySide ? runs.size() : lines.size()); ++i)
        titles << (sideBySide ? fromStd(runs[i].labels.name) : titleOf(lines[i]));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row].emplace_back(sideBySide ? titleOf(lines[row]) : fromStd(runs[row].labels.name));
        rows[row][0].swatch = sideBySide ? QColor() : theme().seriesColour(runs[row].labels.colour);
        for (std::size_t column = 0; column + 1 < static_cast<std::size_t>(titles.size()); ++column)
            rows[row].push_back(sideBySide ? cellOf(lines[row], column)
                                           : cellOf(lines[column], row));
    }
    table->setRows(titles, std::move(rows));
}

} // namespace

ComparePage::ComparePage(const std::shared_ptr<Workspace>& workspace, RunFeed* feed,
                         WorkspaceList* /*workspaces*/)
    : m_workspace(workspace), m_feed(feed), m_picker(new RunPicker(feed->model())),
      m_verdict(new VerdictTab(workspace))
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
    m_splitter->addWidget(
        makeFrame(makeColumn({makeLabel(tr("Compare"), "title"), {m_picker, 1}})));
    m_splitter->addWidget(makeFrame(makeColumn({m_banner, m_problem, {m_view, 1}})));
    setLayout(makeSplitPage(m_splitter, {280, 860}, "compare/splitter"));

    m_banner->follow(m_exporting);
    m_problem->follow(m_reading);
    connect(m_picker->ticks(), &TickedRuns::ticksChanged, this, &ComparePage::refresh);
    connect(m_groups, &QCheckBox::toggled, this, &ComparePage::refresh);
    connect(m_board, &CurveBoard::axisChanged, this, &ComparePage::refresh);
    connect(m_tabs, &QTabWidget::currentChanged, this, &ComparePage::showCurrentTab);
    connect(m_metric, &QComboBox::activated, this, &ComparePage::showCurrentTab);
    connect(feed, &RunFeed::polled, this, [this] {
        if (isVisible() && !m_reading.isBusy())
            refresh();
    });
    connect(m_verdict, &VerdictTab::swapRequested, this, [this] {
        const std::vector<std::string> ids = idsOf(tickedRuns());
        compare({ids.rbegin(), ids.rend()});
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

std::vector<RunSummary> ComparePage::tickedRuns() const
{
    std::vector<RunSummary> runs;
    for (const std::string& id : m_picker->ticks()->ids()) {
        if (const RunSummary* run = m_feed->model()->find(id))
            runs.push_back(*run);
    }
    return runs;
}

void ComparePage::refresh()
{
    const std::vector<RunSummary> runs = tickedRuns();
    if (runs.empty()) {
        m_reading.cancel();
        m_shown.reset();
        m_board->setSources({});
        m_problem->hide();
        m_picker->ticks()->setSwatches({});
        return m_view->showHint(
            tr("Nothing to compare yet"),
            m_feed->runs().empty()
                ? tr("Launch some runs, or drop a folder of another tool's logs on this window.")
                : tr("Select runs on the left. Select exactly two to also get a verdict."));
    }
    // Runs do not share timestamps, so seeds cannot be averaged on the time axis.
    m_groups->setEnabled(!m_board->isByTime());
    m_reading.run(
        [workspace = m_workspace, runs, groups = m_groups->isChecked() && m_groups->isEnabled(),
         earlier = m_shown](const Progress& progress) {
            return compareCurves(*workspace, runs, groups, earlier, progress);
        },
        [this](const std::shared_ptr<const ComparedCurves>& curves) {
            m_problem->say("warning", curves->problem);
            if (std::exchange(m_shown, curves) == curves)
                return;
            m_view->showContent();
            showCurrentTab();
        });
}

void ComparePage::showCurrentTab()
{
    if (!m_shown)
        return;
    const std::vector<RunSummary> runs = summariesOf(m_shown->runs);
    // Group colours and dashes apply only to the Curves tab.
    m_picker->ticks()->setSwatches(
        m_tabs->currentIndex() == CurvesPane ? m_shown->swatches : decltype(m_shown->swatches)());
    switch (m_tabs->currentIndex()) {
    case CurvesPane:
        return m_board->setSources(m_shown->sources);
    case MetricsPane:
        return fillByRun(
            m_metrics, runs, m_shown->metrics, [](const MetricRow& metric, std::size_t run) {
                return Cell(translated(metric.textOf(run)) + (metric.wins(run) ? "  ★" : ""),
                            metric.values[run].value_or(std::nan("")),
                            metric.wins(run) ? Cell::Tone::Good : Cell::Tone::Plain);
            });
    case OptionsPane:
        if (m_shown->options.empty())
            return m_optionsView->showHint(tr("No option differs"),
                                           tr("Select a run with different options or data."));
        m_optionsView->showContent();
        return fillByRun(
            m_options, runs, m_shown->options, [](const OptionDifference& option, std::size_t run) {
                const Json& value = option.values[run];
                return value.is_number() ? Cell(fromStd(option.textOf(run)), value.get<double>())
                                         : Cell(option.textOf(run));
            });
    case ParallelPane:
        return showParallel(runs);
    default:
        return m_verdict->showRuns(runs);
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
        [workspace = m_workspace, shown = m_shown, file](const Progress& progress) {
            const std::vector<ComparedRun>& runs = shown->runs;
            replaceFile(placeForReport(file),
                        htmlReport(runs, runs.size() == 2
                                             ? std::optional(workspace->compare(
                                                   {runs[0].run.id, runs[1].run.id}, progress))
                                             : std::nullopt));
        },
        [this, file] { m_banner->say("note", tr("Saved %1.").arg(fromStd(file)), tr("Dismiss")); });
}

} // namespace lathe

#include "widgets/curves_tab.h"

#include "widgets/theme.h"

#include <QEvent>

namespace lathe {

CurvesTab::CurvesTab(std::shared_ptr<Workspace> workspace) : RunTab(std::move(workspace))
{
    m_smoothing->setRange(0, 99);
    m_smoothing->setValue(80);
    m_smoothing->setFixedWidth(110);
    m_smoothing->setAccessibleName(tr("Smoothing"));
    m_logarithmic->setObjectName("logScale");
    m_xAxis->addItems({tr("By step"), tr("By examples"), tr("By time")});
    m_xAxis->setAccessibleName(tr("Horizontal axis"));
    m_xAxis->setObjectName("xAxis");
    m_grid->setSpacing(8);
    m_grid->setColumnStretch(0, 1);
    setContent(makeColumn(
        {makeRow({makeLabel(tr("Smoothing"), "muted"), m_smoothing, m_logarithmic, m_xAxis, nullptr,
                  makeLabel(tr("●  checkpoint    ┆  resume"), "muted")},
                 12),
         m_damage,
         {makeScrollArea(makeFrame(m_grid)), 1}}));
    connect(m_smoothing, &QSlider::valueChanged, this, &CurvesTab::fillPlots);
    connect(m_logarithmic, &QCheckBox::toggled, this, &CurvesTab::fillPlots);
    connect(m_xAxis, &QComboBox::currentIndexChanged, this, &CurvesTab::fillPlots);
}

void CurvesTab::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        fillPlots();
    RunTab::changeEvent(event);
}

void CurvesTab::clear()
{
    for (const auto& [metric, plot] : std::exchange(m_plots, {}))
        plot->deleteLater();
    m_cursor = {};
    m_history = {};
    m_details.reset();
    m_damage->hide();
}

void CurvesTab::refresh()
{
    m_background.run(
        [workspace = m_workspace, id = m_run.id, cursor = m_cursor](const Progress&) {
            return std::pair(workspace->details(id), workspace->metrics(id, cursor));
        },
        [this](const std::pair<RunDetails, MetricUpdate>& answer) {
            const auto& [details, update] = answer;
            const bool changed = !m_details || m_details->checkpoints != details.checkpoints ||
                                 !update.events.empty();
            m_details = details;
            m_cursor = update.cursor;
            m_history.add(update.events);
            if (update.damagedRecords > 0)
                m_damage->say("warning", tr("The metric log is damaged, so points are missing."));
            if (changed) {
                arrangePlots();
                fillPlots();
            }
            m_view->showContent();
        });
}

void CurvesTab::arrangePlots()
{
    std::vector<std::string> order = m_details->job.type().mainCurves;
    const auto append = [&](const std::string& metric) {
        if (m_history.series().contains(metric) && std::ranges::count(order, metric) == 0)
            order.push_back(metric);
    };
    for (const char* metric : {"train/learning_rate", "speed/examples_per_second",
                               "validation/loss", "train/gradient_norm"})
        append(metric);
    for (const auto& [metric, series] : m_history.series())
        append(metric);
    if (std::ranges::all_of(order, [&](const auto& metric) { return m_plots.contains(metric); }))
        return;

    m_grid->setColumnStretch(1, order.size() > 1 ? 1 : 0);
    for (int i = 0; i < std::ssize(order); ++i) {
        Plot*& plot = m_plots[order[i]];
        if (plot == nullptr) {
            plot = new Plot(titleOf(order[i]));
            plot->setObjectName(fromStd(order[i]));
            plot->setMinimumHeight(236);
        }
        m_grid->removeWidget(plot);
        m_grid->addWidget(plot, i / 2, i % 2);
    }
}

void CurvesTab::fillPlots()
{
    for (const auto& [metric, plot] : m_plots)
        plot->setData(dataFor(metric));
}

PlotData CurvesTab::dataFor(const std::string& metric) const
{
    const auto axis = static_cast<XAxis>(m_xAxis->currentIndex());
    PlotData plotted{.xName = axis == Steps      ? tr("step")
                              : axis == Examples ? tr("examples")
                                                 : tr("seconds"),
                     .logarithmic = m_logarithmic->isChecked(),
                     .wholeX = axis != Time};
    const auto found = m_history.series().find(metric);
    if (found == m_history.series().end())
        return plotted;

    const Series& series = found->second;
    const auto xOf = [&](double step) {
        if (axis != Time)
            return axis == Steps ? step : m_details->pace.examplesAfter(step);
        const auto at = std::ranges::lower_bound(series.steps, step) - series.steps.begin();
        return series.times[std::min(at, std::ssize(series.steps) - 1)];
    };
    Curve curve{fromStd(metric), theme().ofRun(m_run.id), series.steps, series.values};
    std::ranges::transform(curve.x, curve.x.begin(), xOf);
    plotted.curves.push_back(std::move(curve));
    for (const std::int64_t step : m_details->checkpoints)
        plotted.marks.push_back({xOf(static_cast<double>(step)), PlotMark::Kind::Checkpoint});
    for (const double step : m_history.resumes())
        plotted.marks.push_back({xOf(step), PlotMark::Kind::Resume});
    // Validations, epochs, windows and the schedule are not noisy, and smoothing would only delay
    // them.
    if (!metric.starts_with("validation/") && !metric.starts_with("merges/") &&
        metric != "train/learning_rate" && metric != "train/epoch_loss")
        plotted.smoothing = m_smoothing->value() / 100.0;
    return plotted;
}

QString CurvesTab::titleOf(const std::string& metric) const
{
    const std::map<std::string, QString> titles{
        {"train/loss", tr("Training loss")},
        {"train/learning_rate", tr("Learning rate")},
        {"train/gradient_norm", tr("Gradient norm")},
        {"speed/examples_per_second", tr("Examples a second")},
        {"validation/f1", tr("Validation F1")},
        {"validation/macro_f1", tr("Validation macro-F1")},
        {"validation/balanced_accuracy", tr("Validation balanced accuracy")},
        {"train/epoch_loss", tr("Training loss by epoch")},
        {"validation/loss", tr("Validation loss")},
        {"validation/precision", tr("Validation precision")},
        {"validation/recall", tr("Validation recall")},
        {"validation/accuracy", tr("Validation accuracy")},
        {"validation/threshold", tr("Best threshold")},
        {"validation/reverse_accuracy", tr("Validation accuracy in reverse")},
        {"validation/merge_rate", tr("Validation merges per token")},
        {"merges/rate", tr("Merges per token")},
        {"merges/mean_marginal", tr("Mean marginal")},
        {"merges/positive_share", tr("Share of edges above 0")},
        {"merges/base_tokens", tr("Base tokens in a window")},
        {"merges/effective_tokens", tr("Tokens after merging")},
        {"merges/eligible_edges", tr("Edges that may merge")},
        {"merges/buckets_touched", tr("Buckets touched")},
        {"merges/buckets_chosen", tr("Buckets chosen")}};
    return titles.contains(metric) ? titles.at(metric) : fromStd(metric);
}

} // namespace lathe

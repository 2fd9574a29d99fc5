#include "widgets/plot/curve_board.h"

#include "compare/comparison.h"
#include "widgets/common/theme.h"

#include <QEvent>

namespace lathe {
namespace {

constexpr std::size_t maxPlots = 40;

/// The range of steps that covers a range of examples.
XRange stepsCovering(XRange examples, const StepPace& pace)
{
    const auto firstStepAfter = [&](double count) {
        std::int64_t low = 0;
        for (std::int64_t high = (1LL << 53) - 1; low < high;) {
            const std::int64_t middle = (low + high) / 2;
            if (pace.examplesAfter(static_cast<double>(middle)) <= count)
                low = middle + 1;
            else
                high = middle;
        }
        return static_cast<double>(low);
    };
    return {firstStepAfter(examples.from) - 1, firstStepAfter(examples.to)};
}

/// The time at which a series reached each of the source's marks.
std::vector<double> timesOfMarks(const CurveSource& source)
{
    const Series& series = source.series;
    std::vector<double> times;
    times.reserve(source.marks.size());
    for (const PlotMark& mark : source.marks)
        times.push_back(
            series.times[std::lower_bound(series.steps.begin(), series.steps.end() - 1, mark.x) -
                         series.steps.begin()]);
    return times;
}

} // namespace

CurveSource CurveSource::of(const RunSummary& run, const Series& series)
{
    return {fromStd(run.labels.name), run.labels.colour, 0,
            run.imported ? std::nullopt : std::optional(run.pace), series};
}

CurveBoard::CurveBoard(QWidget* extra)
{
    m_smoothing->setRange(0, 99);
    m_smoothing->setValue(qRound(100 * CurveView::usualSmoothing));
    m_smoothing->setFixedWidth(72);
    m_smoothing->setAccessibleName(tr("Smoothing"));
    m_smoothing->setObjectName("smoothing");
    m_logarithmic->setObjectName("logScale");
    m_xAxis->addItems({tr("By step"), tr("By examples"), tr("By time")});
    m_xAxis->setAccessibleName(tr("X axis"));
    m_xAxis->setObjectName("xAxis");
    m_filter->setMaximumWidth(200);
    m_grid->setSpacing(8);
    m_grid->setColumnStretch(0, 1);
    setLayout(makeColumn({makeRow({makeLabel(tr("Smoothing"), "muted"),
                                   m_smoothing,
                                   m_logarithmic,
                                   m_xAxis,
                                   {m_filter, 4},
                                   nullptr,
                                   extra},
                                  8),
                          m_remark,
                          {makeScrollArea(makeFrame(m_grid)), 1}}));
    connect(m_smoothing, &QSlider::valueChanged, this, &CurveBoard::showSources);
    connect(m_logarithmic, &QCheckBox::toggled, this, &CurveBoard::showSources);
    connect(m_filter, &QLineEdit::textChanged, this, &CurveBoard::showSources);
    connect(m_xAxis, &QComboBox::currentIndexChanged, this, &CurveBoard::showSources);
    connect(m_xAxis, &QComboBox::currentIndexChanged, this, &CurveBoard::axisChanged);
    connect(&m_thinned, &ThinnedCurves::changed, this, &CurveBoard::showSources);
}

void CurveBoard::setSources(CurveSources sources)
{
    m_sources = std::move(sources);
    showSources();
}

void CurveBoard::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showSources();
    QWidget::changeEvent(event);
}

void CurveBoard::showSources()
{
    const QString wanted = m_filter->text().trimmed();
    std::vector<std::string> metrics;
    for (const auto& [metric, sources] : m_sources) {
        if (wanted.isEmpty() ||
            (fromStd(metric) + " " + titleOf(metric)).contains(wanted, Qt::CaseInsensitive))
            metrics.push_back(metric);
    }
    const std::size_t matching = metrics.size();
    metrics.resize(std::min(matching, maxPlots));
    arrangePlots(metrics);
    bool omits = false;
    for (const auto& [metric, sources] : m_sources) {
        if (const auto plot = m_plots.find(metric); plot != m_plots.end()) {
            plot->second->setData(dataFor(metric, sources));
            omits = omits || plot->second->data().curves.size() < sources.size();
        }
    }
    fetchThinned();
    if (const QString problem = m_thinned.problem(); !problem.isEmpty())
        return m_remark->say("error", problem);
    m_remark->say("note", omits ? tr("Some runs are hidden on this axis: imported logs have no "
                                     "example counts, and only event files have timestamps.")
                          : matching > maxPlots
                              ? tr("Showing %1 of %2 metrics. Filter by name to see the others.")
                                    .arg(maxPlots)
                                    .arg(matching)
                          : matching == 0 && !m_sources.empty()
                              ? tr("No metric matches the filter.")
                              : QString());
}

void CurveBoard::arrangePlots(const std::vector<std::string>& metrics)
{
    if (std::exchange(m_arranged, metrics) == metrics)
        return;
    std::map<std::string, Plot*> unused = std::exchange(m_plots, {});
    m_grid->setColumnStretch(1, metrics.size() > 1 ? 1 : 0);
    for (int i = 0; i < std::ssize(metrics); ++i) {
        const auto known = unused.extract(metrics[i]);
        Plot* plot = m_plots[metrics[i]] = known ? known.mapped() : new Plot(titleOf(metrics[i]));
        // Queued, since a plot can be resized while the board is arranging its plots.
        if (!known)
            connect(plot, &Plot::viewChanged, this, &CurveBoard::fetchThinned,
                    Qt::QueuedConnection);
        plot->setObjectName(fromStd(metrics[i]));
        plot->setMinimumHeight(236);
        m_grid->removeWidget(plot);
        m_grid->addWidget(plot, i / 2, i % 2);
    }
    for (const auto& [metric, plot] : unused) {
        plot->hide();
        plot->deleteLater();
    }
}

PlotData CurveBoard::dataFor(const std::string& metric,
                             const std::vector<CurveSource>& sources) const
{
    const auto axis = static_cast<XAxis>(m_xAxis->currentIndex());
    PlotData plotted{.xName = QStringList{tr("step"), tr("examples"), tr("seconds")}.at(axis),
                     .smoothing = smoothingOf(metric),
                     .logarithmic = m_logarithmic->isChecked(),
                     .integerX = axis != Time};
    for (const CurveSource& source : sources) {
        if (!hasXAxis(source))
            continue;
        Curve& curve = plotted.curves.emplace_back();
        std::vector<double> markedTimes;
        if (!source.origin) {
            const Series& series = source.series;
            curve = {.x = axis == Time ? series.times : series.steps,
                     .y = axis == Time ? series.valuesByTime() : series.values,
                     .least = source.least,
                     .most = source.most};
            markedTimes = axis == Time ? timesOfMarks(source) : markedTimes;
        } else if (const ThinnedCurves::Held* held = m_thinned.find(wantedFor(metric, source))) {
            curve = held->curve;
            markedTimes = held->points.markedTimes;
        }
        curve.name = source.name;
        curve.colour = theme().seriesColour(source.colour);
        curve.dash = source.dash;
        if (axis == Examples)
            curve.toAxis = std::bind_front(&StepPace::examplesAfter, source.pace.value());
        for (std::size_t i = 0; i < source.marks.size(); ++i) {
            const auto& [step, kind] = source.marks[i];
            if (axis != Time || markedTimes.size() == source.marks.size())
                plotted.marks.push_back({axis == Time ? markedTimes[i] : curve.onAxis(step), kind});
        }
    }
    return plotted;
}

double CurveBoard::smoothingOf(const std::string& metric) const
{
    return isWorthSmoothing(metric) ? m_smoothing->value() / 100.0 : 0;
}

bool CurveBoard::hasXAxis(const CurveSource& source) const
{
    return isByTime() ? !source.series.times.empty()
                      : m_xAxis->currentIndex() != Examples || source.pace.has_value();
}

ThinnedCurves::Wanted CurveBoard::wantedFor(const std::string& metric,
                                            const CurveSource& source) const
{
    const CurveOrigin& origin = source.origin.value();
    CurveView view{origin.runs, metric, isByTime(), smoothingOf(metric)};
    for (const PlotMark& mark : isByTime() ? source.marks : std::vector<PlotMark>())
        view.markedSteps.push_back(mark.x);
    return {origin, view};
}

void CurveBoard::fetchThinned()
{
    std::vector<ThinnedCurves::Wanted> curves;
    for (const auto& [metric, sources] : m_sources) {
        const auto found = m_plots.find(metric);
        if (found == m_plots.end())
            continue;
        const Plot& plot = *found->second;
        const XRange range{plot.xRange().lower, plot.xRange().upper};
        const int columns = (plot.width() / CurveView::usualColumns + 1) * CurveView::usualColumns;
        for (const CurveSource& source : sources) {
            if (!source.origin || !hasXAxis(source))
                continue;
            CurveView& view = curves.emplace_back(wantedFor(metric, source)).view;
            // The usual width comes first, because the workspace may have that ready.
            if (m_thinned.find(curves.back()) != nullptr)
                view.columns = std::min(columns, CurveView::mostColumns);
            if (plot.isZoomed())
                view.zoom = m_xAxis->currentIndex() == Examples
                                ? stepsCovering(range, source.pace.value())
                                : range;
        }
    }
    m_thinned.want(curves);
}

QString CurveBoard::titleOf(const std::string& metric)
{
    const std::map<std::string, QString> titles{
        {"train/loss", tr("Training loss")},
        {"train/learning_rate", tr("Learning rate")},
        {"train/gradient_norm", tr("Gradient norm")},
        {"speed/examples_per_second", tr("Examples per second")},
        {"validation/f1", tr("Validation F1")},
        {"validation/macro_f1", tr("Validation macro-F1")},
        {"validation/balanced_accuracy", tr("Validation balanced accuracy")},
        {"train/epoch_loss", tr("Training loss by epoch")},
        {"validation/loss", tr("Validation loss")},
        {"validation/precision", tr("Validation precision")},
        {"validation/recall", tr("Validation recall")},
        {"validation/accuracy", tr("Validation accuracy")},
        {"validation/threshold", tr("Best threshold")},
        {"validation/reverse_accuracy", tr("Validation reverse accuracy")},
        {"validation/merge_rate", tr("Validation merges per token")},
        {"merges/rate", tr("Merges per token")},
        {"merges/mean_marginal", tr("Mean marginal")},
        {"merges/positive_share", tr("Fraction of edges above 0")},
        {"merges/base_tokens", tr("Base tokens per window")},
        {"merges/effective_tokens", tr("Tokens after merging")},
        {"merges/eligible_edges", tr("Eligible edges")},
        {"merges/buckets_touched", tr("Buckets touched")},
        {"merges/buckets_chosen", tr("Buckets chosen")}};
    return titles.contains(metric) ? titles.at(metric) : fromStd(metric);
}

} // namespace lathe

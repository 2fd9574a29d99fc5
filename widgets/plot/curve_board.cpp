#include "widgets/plot/curve_board.h"

#include "compare/comparison.h"
#include "widgets/common/theme.h"

#include <QEvent>

namespace lathe {
namespace {

constexpr std::size_t maxPlots = 40;

} // namespace

CurveSource CurveSource::of(const RunSummary& run, const Series& series)
{
    return {fromStd(run.labels.name), run.labels.colour, 0,
            run.imported ? std::nullopt : std::optional(run.pace), series};
}

CurveBoard::CurveBoard(QWidget* extra)
{
    m_smoothing->setRange(0, 99);
    m_smoothing->setValue(80);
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
                     .smoothing = isWorthSmoothing(metric) ? m_smoothing->value() / 100.0 : 0,
                     .logarithmic = m_logarithmic->isChecked(),
                     .integerX = axis != Time};
    for (const CurveSource& source : sources) {
        const Series& series = source.series;
        if ((axis == Time && series.times.empty()) || (axis == Examples && !source.pace))
            continue;
        Curve& curve =
            plotted.curves.emplace_back(Curve{source.name, theme().seriesColour(source.colour),
                                              axis == Time ? series.times : series.steps,
                                              axis == Time ? series.valuesByTime() : series.values,
                                              source.least, source.most, source.dash});
        if (axis == Examples)
            curve.toAxis = [pace = source.pace.value()](double step) {
                return pace.examplesAfter(step);
            };
        for (const auto& [step, kind] : source.marks) {
            const auto at = std::min<std::size_t>(std::ranges::lower_bound(series.steps, step) -
                                                      series.steps.begin(),
                                                  series.steps.size() - 1);
            plotted.marks.push_back({axis == Time ? series.times[at] : curve.onAxis(step), kind});
        }
    }
    return plotted;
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

#include "widgets/plot.h"

#include "base/error.h"
#include "base/files.h"
#include "stats/curves.h"
#include "widgets/controls.h"
#include "widgets/theme.h"

#include <qcustomplot.h>

namespace lathe {
namespace {

/// Wider pens are a hundred times slower, so only plots with few points to draw get one.
constexpr std::size_t mostPointsForWidePens = 1000;
constexpr int mostPointsForDots = 30;

/// Ticks at round numbers; at whole ones when the axis counts something.
class RoundTicker : public QCPAxisTicker {
public:
    explicit RoundTicker(bool whole) : m_whole(whole) { setTickCount(4); }

protected:
    double getTickStep(const QCPRange& range) override
    {
        const double step = QCPAxisTicker::getTickStep(range);
        return m_whole ? std::max(1.0, std::floor(step)) : step;
    }

private:
    bool m_whole;
};

QString plotNumber(double value, bool whole = false)
{
    const bool large = std::abs(value) >= 1e4 && std::abs(value) < 1e9;
    return whole || large ? QString::number(value, 'f', 0) : QString::number(value, 'g', 4);
}

/// A shape at `x` on the plot's upper (0) or lower (1) edge.
void markEdge(QCustomPlot* canvas, double x, double edge, QCPItemTracer::TracerStyle shape,
              const QColor& colour)
{
    auto* mark = new QCPItemTracer(canvas);
    mark->position->setTypeY(QCPItemPosition::ptAxisRectRatio);
    mark->position->setCoords(x, edge);
    mark->setClipToAxisRect(false);
    mark->setStyle(shape);
    mark->setSize(6);
    mark->setPen(colour);
    mark->setBrush(colour);
}

QCPItemStraightLine* addVerticalLine(QCustomPlot* canvas, double x, Qt::PenStyle style)
{
    auto* line = new QCPItemStraightLine(canvas);
    line->point1->setCoords(x, 1);
    line->point2->setCoords(x, 2);
    line->setPen(QPen(theme().muted, 1, style));
    return line;
}

} // namespace

Plot::Plot(const QString& title)
    : m_title(title), m_canvas(new QCustomPlot), m_readout(new ElidedLabel("muted"))
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Reset zoom"), this, &Plot::resetZoom);
    for (const QString suffix : {"png", "pdf", "csv"})
        menu->addAction(tr("Export as %1…").arg(suffix.toUpper()), this,
                        [this, suffix] { askToExport(suffix); });
    m_readout->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_readout->setObjectName("readout");
    setRole(this, "card");
    setAccessibleName(title);
    setMinimumSize(230, 190);
    setLayout(makeColumn({makeRow({makeLabel(title, "heading"),
                                   {m_readout, 1},
                                   makeMenuButton(tr("Actions for this plot"), menu)}),
                          {m_canvas, 1}},
                         0));
    layout()->setContentsMargins(10, 6, 6, 4);

    m_canvas->setObjectName("canvas");
    m_canvas->setLocale(QLocale::c());
    m_canvas->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_canvas->axisRect()->setRangeDrag(Qt::Horizontal);
    m_canvas->axisRect()->setRangeZoom(Qt::Horizontal);
    m_canvas->axisRect()->setMinimumMargins({0, 8, 12, 0});
    m_canvas->installEventFilter(this);
    connect(m_canvas, &QCustomPlot::mouseDoubleClick, this, &Plot::resetZoom);
    connect(m_canvas->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] {
        if (!m_redrawing) {
            m_zoomed = true;
            scheduleRedraw();
        }
    });
    m_timer.setSingleShot(true);
    m_timer.setInterval(16);
    connect(&m_timer, &QTimer::timeout, this, &Plot::redraw);
    scheduleRedraw();
}

void Plot::setData(PlotData data)
{
    m_zoomed = m_zoomed && data.xName == m_data.xName;
    m_data = std::move(data);
    m_smoothed.clear();
    scheduleRedraw();
}

void Plot::resetZoom()
{
    m_zoomed = false;
    scheduleRedraw();
}

AxisRange Plot::xRange() const
{
    return {m_canvas->xAxis->range().lower, m_canvas->xAxis->range().upper};
}

AxisRange Plot::yRange() const
{
    return {m_canvas->yAxis->range().lower, m_canvas->yAxis->range().upper};
}

void Plot::scheduleRedraw()
{
    if (!m_timer.isActive())
        m_timer.start();
}

void Plot::redraw()
{
    const QScopedValueRollback guard(m_redrawing, true);
    m_canvas->clearPlottables();
    m_canvas->clearItems();
    std::vector<double> ends;
    for (std::size_t i = 0; i < m_data.curves.size(); ++i) {
        const Curve& curve = m_data.curves[i];
        if (m_smoothed.size() <= i)
            m_smoothed.push_back(m_data.smoothing > 0 ? smoothed(curve.y, m_data.smoothing)
                                                      : curve.y);
        if (!curve.x.empty())
            ends.insert(ends.end(), {curve.x.front(), curve.x.back()});
    }
    const AxisRange unit{-0.02, 1.02};
    // QCustomPlot's own scaling goes wrong on infinite values.
    const AxisRange x = m_data.unitSquare ? unit : rangeAround(ends, false, 0.03);
    if (!m_zoomed)
        m_canvas->xAxis->setRange(x.lower, x.upper);

    std::vector<double> shown;
    m_markedPoints = 0;
    for (std::size_t i = 0; i < m_data.curves.size(); ++i)
        m_data.bars ? drawBars(m_data.curves[i], shown) : drawCurve(i, shown);
    AxisRange y = m_data.unitSquare ? unit : rangeAround(shown, m_data.logarithmic, 0.06);
    y.lower = m_data.bars ? 0 : y.lower;
    m_canvas->yAxis->setScaleType(m_data.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_canvas->yAxis->setRange(y.lower, y.upper);
    styleAxes();
    drawMarks();
    m_canvas->xAxis->setTickLabels(!ends.empty());
    m_canvas->yAxis->setTickLabels(!ends.empty());
    m_crosshair = addVerticalLine(m_canvas, 0, Qt::SolidLine);
    showValuesAt(m_pointerX);
}

void Plot::styleAxes()
{
    const Theme& colours = theme();
    QFont small = font();
    small.setPixelSize(11);
    m_canvas->setBackground(colours.surface);
    for (QCPAxis* axis : {m_canvas->xAxis, m_canvas->yAxis}) {
        axis->setBasePen(axis == m_canvas->xAxis ? QPen(colours.border) : Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabelColor(colours.muted);
        axis->setTickLabelFont(small);
        axis->setLabelColor(colours.muted);
        axis->setLabelFont(small);
        axis->setLabelPadding(0);
        axis->setNumberFormat("g");
        axis->setNumberPrecision(axis == m_canvas->xAxis ? 10 : 7);
        axis->grid()->setPen(QPen(colours.border, 0, Qt::DotLine));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    m_canvas->xAxis->setLabel(m_data.xName);
    m_canvas->xAxis->setTicker(QSharedPointer<RoundTicker>::create(m_data.wholeX));
    if (m_data.logarithmic && yRange().upper > 30 * yRange().lower)
        m_canvas->yAxis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    else
        m_canvas->yAxis->setTicker(QSharedPointer<RoundTicker>::create(false));
}

void Plot::drawCurve(std::size_t index, std::vector<double>& shownValues)
{
    const Curve& curve = m_data.curves[index];
    const double from = xRange().lower;
    const double to = xRange().upper;
    const auto addGraph = [&](const std::vector<double>& values, const QColor& colour, bool raw) {
        QVector<double> xs;
        QVector<double> ys;
        for (const std::size_t i : thinned(curve.x, values, from, to, m_canvas->width())) {
            const bool drawable = isDrawable(values[i], m_data.logarithmic);
            xs.push_back(curve.x[i]);
            ys.push_back(drawable ? values[i] : qQNaN());
            shownValues.push_back(values[i]);
            if (raw && !drawable && curve.x[i] >= from && curve.x[i] <= to) {
                markEdge(m_canvas, curve.x[i], values[i] <= 0 ? 1 : 0, QCPItemTracer::tsSquare,
                         theme().bad);
                ++m_markedPoints;
            }
        }
        const bool sparse = xs.size() * m_data.curves.size() <= mostPointsForWidePens;
        QCPGraph* graph = m_canvas->addGraph();
        graph->setAdaptiveSampling(false);
        graph->setData(xs, ys, true);
        graph->setPen(QPen(colour, sparse && colour.alpha() == 255 ? 1.8 : 1));
        if (xs.size() <= mostPointsForDots && colour.alpha() == 255)
            graph->setScatterStyle(QCPScatterStyle(QCPScatterStyle::ssDisc, colour, 5));
    };
    QColor faint = curve.colour;
    faint.setAlpha(m_data.smoothing > 0 ? 70 : 255);
    addGraph(curve.y, faint, true);
    if (m_data.smoothing > 0)
        addGraph(m_smoothed[index], curve.colour, false);
}

void Plot::drawBars(const Curve& curve, std::vector<double>& shownValues)
{
    auto* bars = new QCPBars(m_canvas->xAxis, m_canvas->yAxis);
    QColor fill = curve.colour;
    fill.setAlpha(m_data.curves.size() > 1 ? 140 : 220);
    bars->setData({curve.x.begin(), curve.x.end()}, {curve.y.begin(), curve.y.end()}, true);
    bars->setWidth(0.86 * (curve.x.size() > 1 ? curve.x[1] - curve.x[0] : 1));
    bars->setPen(Qt::NoPen);
    bars->setBrush(fill);
    shownValues.insert(shownValues.end(), curve.y.begin(), curve.y.end());
}

void Plot::drawMarks()
{
    for (const auto& [x, kind] : m_data.marks) {
        if (x < xRange().lower || x > xRange().upper)
            continue;
        if (kind == PlotMark::Kind::Resume)
            addVerticalLine(m_canvas, x, Qt::DashLine);
        else
            markEdge(m_canvas, x, 1, QCPItemTracer::tsCircle, theme().muted);
    }
    if (m_data.highlight) {
        auto* ring = new QCPItemTracer(m_canvas);
        ring->position->setCoords(m_data.highlight->first, m_data.highlight->second);
        ring->setClipToAxisRect(false);
        ring->setStyle(QCPItemTracer::tsCircle);
        ring->setSize(10);
        ring->setPen(QPen(theme().text, 2));
    }
}

void Plot::showValuesAt(std::optional<double> x)
{
    m_pointerX = x;
    if (m_crosshair == nullptr)
        return;
    m_crosshair->setVisible(false);
    QStringList values;
    for (const Curve& curve : m_data.curves) {
        if (curve.x.empty() || (!x && m_data.unitSquare))
            continue;
        auto at =
            std::min(std::ranges::lower_bound(curve.x, x.value_or(HUGE_VAL)), curve.x.end() - 1);
        if (x && at != curve.x.begin() && *x - at[-1] < *at - *x)
            --at;
        values << tr("%1 at %2")
                      .arg(plotNumber(curve.y[at - curve.x.begin()]),
                           plotNumber(*at, m_data.wholeX));
        m_crosshair->point1->setCoords(*at, 1);
        m_crosshair->point2->setCoords(*at, 2);
        m_crosshair->setVisible(x.has_value());
    }
    if (m_markedPoints > 0)
        values << tr("%n off the scale", nullptr, m_markedPoints);
    m_readout->setText(values.isEmpty() && !m_data.unitSquare ? tr("no points yet")
                                                              : values.join(", "));
    m_canvas->replot(QCustomPlot::rpQueuedReplot);
}

void Plot::exportTo(const QString& file)
{
    const QString suffix = QFileInfo(file).suffix().toLower();
    if (suffix == "csv") {
        replaceFile(file.toStdString(), m_data.toCsv());
        return;
    }
    m_pointerX.reset();
    redraw();
    m_canvas->yAxis->setLabel(m_title);
    const bool saved =
        suffix == "pdf" ? m_canvas->savePdf(file, 720, 420) : m_canvas->savePng(file, 720, 420, 2);
    m_canvas->yAxis->setLabel({});
    scheduleRedraw();
    if (!saved)
        throw Error(tr("Cannot write %1. Choose another folder.").arg(file).toStdString());
}

void Plot::askToExport(const QString& suffix)
{
    QFileDialog dialog(this, tr("Export the plot"), {}, "*." + suffix);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(suffix);
    try {
        if (dialog.exec() == QDialog::Accepted)
            exportTo(dialog.selectedFiles().front());
    } catch (const Error& error) {
        QMessageBox::warning(this, tr("Export the plot"), plainTooltip(error.what()));
    }
}

void Plot::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange || event->type() == QEvent::StyleChange)
        scheduleRedraw();
    QFrame::changeEvent(event);
}

bool Plot::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::MouseMove)
        showValuesAt(
            m_canvas->xAxis->pixelToCoord(static_cast<QMouseEvent*>(event)->position().x()));
    else if (event->type() == QEvent::Leave)
        showValuesAt(std::nullopt);
    else if (event->type() == QEvent::Resize)
        scheduleRedraw();
    return QFrame::eventFilter(watched, event);
}

} // namespace lathe

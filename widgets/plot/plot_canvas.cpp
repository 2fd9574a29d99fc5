#include "widgets/plot/plot_canvas.h"

#include "widgets/common/controls.h"
#include "widgets/common/picture_file.h"
#include "widgets/common/theme.h"
#include "widgets/plot/plot_legend.h"

#include <qcustomplot.h>

#include <set>

namespace lathe {
namespace {

/// Pens wider than a pixel are a hundred times slower, so only plots with few points get one.
constexpr qsizetype maxPointsForWidePens = 1000;
constexpr qsizetype maxPointsForQPainter = 6000;
constexpr qsizetype maxRawPointsForQPainter = 400;
constexpr int maxPointsForDots = 30;

/// Puts ticks at round numbers, and only at integers when the axis is a count.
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

/// Draws a marker at `x` on the plot's upper (`edge` 0) or lower (1) edge.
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

qsizetype pointsIn(const PlotScene& scene)
{
    qsizetype points = 0;
    for (const PlotScene::Line& line : scene.lines)
        points += line.xs.size();
    return points;
}

/// Moves out of `scene` what QPainter draws slowly: bands, faint lines, long raw lines, and all
/// lines when there are many points. rasterOf() paints those instead.
PlotScene takeDensePart(PlotScene& scene)
{
    PlotScene dense{.bands = std::exchange(scene.bands, {})};
    const auto move = [&](auto isDense) {
        const auto first =
            std::stable_partition(scene.lines.begin(), scene.lines.end(), std::not_fn(isDense));
        dense.lines.insert(dense.lines.end(), first, scene.lines.end());
        scene.lines.erase(first, scene.lines.end());
    };
    move([](const PlotScene::Line& line) {
        return line.isFaint || (line.isRaw && line.xs.size() > maxRawPointsForQPainter);
    });
    if (pointsIn(scene) > maxPointsForQPainter)
        move([](const PlotScene::Line& line) { return line.xs.size() > 1; });
    return dense;
}

/// A log axis has no 0, so its bars start just below a count of 1.
double baseOfBars(const PlotData& plotted)
{
    return plotted.logarithmic ? 0.5 : 0;
}

} // namespace

class PlotCanvas::DenseLayer : public QCPLayerable {
public:
    explicit DenseLayer(QCustomPlot* plot) : QCPLayerable(plot, "main") {}

    void setScene(PlotScene scene) { m_scene = std::move(scene); }

protected:
    void applyDefaultAntialiasingHint(QCPPainter*) const override {}

    void draw(QCPPainter* painter) override
    {
        const QRect area = mParentPlot->axisRect()->rect();
        if (area.isEmpty() || (m_scene.lines.empty() && m_scene.bands.empty()))
            return;
        const QCPRange x = mParentPlot->xAxis->range();
        const QCPRange y = mParentPlot->yAxis->range();
        const QImage image =
            rasterOf(m_scene, area.size(), {x.lower, x.upper}, {y.lower, y.upper},
                     mParentPlot->yAxis->scaleType() == QCPAxis::stLogarithmic, theme().surface);
        // A quarter turn and a flip make a transposition, and Qt has fast paths for both.
        painter->drawImage(area.topLeft(), image.transformed(QTransform().rotate(-90)).mirrored());
    }

private:
    PlotScene m_scene;
};

PlotCanvas::PlotCanvas() : m_plot(new QCustomPlot), m_dense(new DenseLayer(m_plot))
{
    setLayout(makeColumn({m_plot}));
    m_plot->setObjectName("canvas");
    m_plot->setLocale(QLocale::c());
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->axisRect()->setRangeDrag(Qt::Horizontal);
    m_plot->axisRect()->setRangeZoom(Qt::Horizontal);
    m_plot->axisRect()->setMinimumMargins({0, 8, 12, 0});
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, &PlotCanvas::doubleClicked);
    connect(m_plot->xAxis, qOverload<const QCPRange&>(&QCPAxis::rangeChanged), this, [this] {
        if (!m_setting)
            emit moved();
    });
}

QWidget* PlotCanvas::surface() const
{
    return m_plot;
}

AxisRange PlotCanvas::xRange() const
{
    return {m_plot->xAxis->range().lower, m_plot->xAxis->range().upper};
}

AxisRange PlotCanvas::yRange() const
{
    return {m_plot->yAxis->range().lower, m_plot->yAxis->range().upper};
}

void PlotCanvas::setXRange(AxisRange range)
{
    const QScopedValueRollback guard(m_setting, true);
    m_plot->xAxis->setRange(range.lower, range.upper);
}

Viewport PlotCanvas::viewport() const
{
    return {xRange().lower, xRange().upper, std::max(200, width() - 40)};
}

QPointF PlotCanvas::valueAt(QPointF pixel) const
{
    return {m_plot->xAxis->pixelToCoord(pixel.x()), m_plot->yAxis->pixelToCoord(pixel.y())};
}

void PlotCanvas::draw(const PlotData& plotted, PlotScene scene, bool forPrint)
{
    m_plot->clearPlottables();
    m_plot->clearItems();
    AxisRange y =
        plotted.unitSquare ? unitRange : rangeAround(scene.reach, plotted.logarithmic, 0.06);
    y.lower = plotted.bars ? baseOfBars(plotted) : y.lower;
    m_plot->yAxis->setScaleType(plotted.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_plot->yAxis->setRange(y.lower, y.upper);
    styleAxes(plotted);
    const std::vector<PlotScene::Line> lines = scene.lines;
    m_dense->setScene(forPrint || plotted.bars ? PlotScene() : takeDensePart(scene));
    if (plotted.bars)
        addBars(plotted);
    else
        addGraphs(scene, forPrint);
    addMarkers(lines);
    addMarks(plotted, scene.offScale);
    m_crosshair = addVerticalLine(m_plot, 0, Qt::SolidLine);
    m_crosshair->setLayer("overlay"); // this layer repaints without redrawing the curves
    m_crosshair->setVisible(false);
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void PlotCanvas::showCrosshair(std::optional<double> x)
{
    if (m_crosshair == nullptr || (!x && !m_crosshair->visible()))
        return;
    m_crosshair->setVisible(x.has_value());
    m_crosshair->point1->setCoords(x.value_or(0), 1);
    m_crosshair->point2->setCoords(x.value_or(0), 2);
    m_crosshair->layer()->replot();
}

void PlotCanvas::save(const QString& file, const QString& title, const std::vector<Curve>& curves)
{
    const QSize axes(720, 420);
    const PlotLegend legend(curves, smallFont(font()), axes.width());
    const QSize whole = axes + QSize(0, legend.height());
    savePicture(file, whole, [&](QPaintDevice* device) {
        QCPPainter painter(device);
        painter.setMode(QCPPainter::pmVectorized);
        painter.fillRect(QRect({}, whole), theme().surface);
        m_plot->yAxis->setLabel(title);
        m_plot->toPainter(&painter, axes.width(), axes.height());
        m_plot->yAxis->setLabel({});
        painter.translate(0, axes.height());
        legend.paint(painter);
    });
}

void PlotCanvas::styleAxes(const PlotData& plotted)
{
    const Theme& colours = theme();
    const QFont small = smallFont(font());
    m_plot->setBackground(colours.surface);
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(axis == m_plot->xAxis ? QPen(colours.border) : Qt::NoPen);
        axis->setTickPen(Qt::NoPen);
        axis->setSubTicks(false);
        axis->setTickLabels(!plotted.curves.empty());
        axis->setTickLabelColor(colours.muted);
        axis->setTickLabelFont(small);
        axis->setLabelColor(colours.muted);
        axis->setLabelFont(small);
        axis->setLabelPadding(0);
        axis->setNumberFormat("g");
        axis->setNumberPrecision(axis == m_plot->xAxis ? 10 : 7);
        axis->grid()->setPen(QPen(colours.border, 0, Qt::DotLine));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    m_plot->xAxis->setLabel(plotted.xName);
    m_plot->xAxis->setTicker(QSharedPointer<RoundTicker>::create(plotted.integerX));
    if (plotted.logarithmic && yRange().upper > 30 * yRange().lower)
        m_plot->yAxis->setTicker(QSharedPointer<QCPAxisTickerLog>::create());
    else
        m_plot->yAxis->setTicker(QSharedPointer<RoundTicker>::create(false));
}

void PlotCanvas::addBars(const PlotData& plotted)
{
    for (const Curve& curve : plotted.curves) {
        auto* bars = new QCPBars(m_plot->xAxis, m_plot->yAxis);
        QColor fill = curve.colour;
        fill.setAlpha(plotted.curves.size() > 1 ? 140 : 220);
        QVector<double> heights(curve.y.begin(), curve.y.end());
        for (double& height : heights)
            height = std::max(height - baseOfBars(plotted), 0.0);
        bars->setData({curve.x.begin(), curve.x.end()}, heights, true);
        bars->setBaseValue(baseOfBars(plotted));
        bars->setWidth(0.86 * (curve.x.size() > 1 ? curve.x[1] - curve.x[0]
                                                  : xRange().upper / 20 - xRange().lower / 20));
        bars->setPen(Qt::NoPen);
        bars->setBrush(fill);
    }
}

void PlotCanvas::addGraphs(const PlotScene& scene, bool forPrint)
{
    const auto addGraph = [&](const QVector<double>& xs, const QVector<double>& ys,
                              const QPen& pen) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setAdaptiveSampling(false);
        graph->setData(xs, ys, true);
        graph->setPen(pen);
        return graph;
    };
    for (const PlotScene::Band& band : scene.bands) {
        QCPGraph* lower = addGraph(band.xs, band.lows, Qt::NoPen);
        QCPGraph* upper = addGraph(band.xs, band.highs, Qt::NoPen);
        upper->setBrush(QColor(band.colour.red(), band.colour.green(), band.colour.blue(), 48));
        upper->setChannelFillGraph(lower);
    }
    const bool sparse = pointsIn(scene) <= maxPointsForWidePens;
    for (const PlotScene::Line& line : scene.lines) {
        QColor colour = line.colour;
        colour.setAlpha(line.isFaint ? 70 : 255);
        const double width = line.isFaint ? 1 : sparse ? 1.8 : forPrint ? 1.3 : 1;
        QCPGraph* graph = addGraph(line.xs, line.ys, QPen(colour, width, dashesOf(line.dash)));
        if (line.xs.size() <= maxPointsForDots && !line.isFaint)
            graph->setScatterStyle(QCPScatterStyle(markerOf(line.dash), Qt::NoPen, colour, 5));
    }
}

void PlotCanvas::addMarkers(const std::vector<PlotScene::Line>& lines)
{
    constexpr int markersInALine = 5;
    double stagger = 0; // so that the markers of different lines do not cover one another
    for (const PlotScene::Line& line : lines) {
        if (line.dash == 0 || line.isFaint || line.xs.size() <= maxPointsForDots)
            continue;
        stagger = std::fmod(stagger + 0.382, 1);
        QCPGraph* graph = m_plot->addGraph();
        graph->setLineStyle(QCPGraph::lsNone);
        graph->setScatterStyle(
            QCPScatterStyle(markerOf(line.dash), QPen(theme().surface, 0.8), line.colour, 7.5));
        for (int marker = 0; marker < markersInALine; ++marker) {
            const auto at = static_cast<qsizetype>((marker + stagger) / markersInALine *
                                                   static_cast<double>(line.xs.size() - 1));
            graph->addData(line.xs[at], line.ys[at]);
        }
    }
}

void PlotCanvas::addMarks(const PlotData& plotted, const std::vector<PlotScene::OffScale>& offScale)
{
    const AxisRange range = xRange();
    std::set<std::pair<int, bool>> marked;
    for (const auto& [x, isBelow] : offScale) {
        if (marked
                .emplace(
                    static_cast<int>((x - range.lower) / (range.upper - range.lower) * width() / 4),
                    isBelow)
                .second)
            markEdge(m_plot, x, isBelow ? 1 : 0, QCPItemTracer::tsSquare, theme().bad);
    }
    for (const auto& [x, kind] : plotted.marks) {
        if (x < range.lower || x > range.upper)
            continue;
        if (kind != PlotMark::Kind::Checkpoint)
            addVerticalLine(m_plot, x, Qt::DashLine);
        else
            markEdge(m_plot, x, 1, QCPItemTracer::tsCircle, theme().muted);
    }
    if (plotted.highlight) {
        auto* ring = new QCPItemTracer(m_plot);
        ring->position->setCoords(plotted.highlight->first, plotted.highlight->second);
        ring->setClipToAxisRect(false);
        ring->setStyle(QCPItemTracer::tsCircle);
        ring->setSize(10);
        ring->setPen(QPen(theme().text, 2));
    }
}

} // namespace lathe

#include "widgets/plot_scene.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

/// The drawable values that a bucket reaches; the first is above the second when there are none.
std::pair<double, double> drawableReach(const Extent& extent, bool logarithmic)
{
    return {logarithmic ? extent.leastPositive : extent.least, extent.most};
}

void addLine(PlotScene& scene, PlotScene::Line line, const std::vector<Bucket>& buckets,
             bool logarithmic, const Viewport& view)
{
    line.xs.reserve(2 * std::ssize(buckets));
    line.ys.reserve(2 * std::ssize(buckets));
    double last = 0;
    for (const auto& [x, extent] : buckets) {
        auto [first, second] = drawableReach(extent, logarithmic);
        if (line.isRaw && x >= view.from && x <= view.to) {
            if (extent.hasTooHigh)
                scene.strays.push_back({x, false});
            if (extent.hasTooLow || (logarithmic && extent.least <= 0))
                scene.strays.push_back({x, true});
        }
        if (first > second)
            first = second = qQNaN();
        else
            scene.reach = {std::min(scene.reach[0], first), std::max(scene.reach[1], second)};
        if (std::abs(second - last) < std::abs(first - last))
            std::swap(first, second);
        line.xs.push_back(x);
        line.ys.push_back(first);
        if (first < second || first > second) {
            line.xs.push_back(x);
            line.ys.push_back(second);
        }
        last = second;
    }
    scene.lines.push_back(std::move(line));
}

void addBand(PlotScene& scene, const Curve& curve, const IndexedValues& least,
             const IndexedValues& most, bool logarithmic, const Viewport& view)
{
    const std::vector<Bucket> lows = thinned(curve.x, curve.toAxis, least, view);
    const std::vector<Bucket> highs = thinned(curve.x, curve.toAxis, most, view);
    PlotScene::Band& band = scene.bands.emplace_back(PlotScene::Band{curve.colour});
    for (std::size_t i = 0; i < lows.size(); ++i) {
        const double low = drawableReach(lows[i].extent, logarithmic).first;
        const double high = highs[i].extent.most;
        if (low > high)
            continue;
        band.xs.push_back(lows[i].x);
        band.lows.push_back(low);
        band.highs.push_back(high);
        scene.reach = {std::min(scene.reach[0], low), std::max(scene.reach[1], high)};
    }
}

QRgb mixedColour(QRgb under, QRgb over, int shareOf256)
{
    const auto part = [&](int (*channel)(QRgb)) {
        return channel(under) + (channel(over) - channel(under)) * shareOf256 / 256;
    };
    return qRgba(part(qRed), part(qGreen), part(qBlue), part(qAlpha));
}

class Raster {
public:
    Raster(QSize size, AxisRange x, AxisRange y, bool logarithmic)
        : m_image(size.transposed(), QImage::Format_ARGB32_Premultiplied), m_size(size), m_x(x),
          m_logarithmic(logarithmic), m_top(scaled(y.upper)),
          m_perUnit(size.height() / (scaled(y.lower) - m_top))
    {
        m_image.fill(Qt::transparent);
        m_pixels = reinterpret_cast<QRgb*>(m_image.bits());
    }

    void drawLine(const PlotScene::Line& line, QRgb colour)
    {
        QPointF before(0, qQNaN());
        for (qsizetype i = 0; i < line.xs.size(); ++i) {
            const QPointF point(columnOf(line.xs[i]), rowOf(line.ys[i]));
            if (!std::isnan(point.y()))
                drawSegment(std::isnan(before.y()) ? point : before, point, colour);
            before = point;
        }
    }

    void drawBand(const PlotScene::Band& band)
    {
        for (qsizetype i = 1; i < band.xs.size(); ++i) {
            const double from = columnOf(band.xs[i - 1]);
            const double to = columnOf(band.xs[i]);
            for (int column = columnAt(std::ceil(from));
                 column < std::min<double>(to, m_size.width()); ++column) {
                const auto edge = [&](const QVector<double>& values) {
                    return std::lerp(rowOf(values[i - 1]), rowOf(values[i]),
                                     (column - from) / (to - from));
                };
                for (QRgb& pixel : span(column, edge(band.highs), edge(band.lows)))
                    pixel = mixedColour(pixel, band.colour.rgb(), 48);
            }
        }
    }

    QImage take() { return std::move(m_image); }

private:
    double scaled(double value) const { return m_logarithmic ? std::log(value) : value; }
    double rowOf(double value) const { return (scaled(value) - m_top) * m_perUnit; }
    double columnOf(double x) const
    {
        return (x - m_x.lower) * m_size.width() / (m_x.upper - m_x.lower);
    }
    int columnAt(double place) const
    {
        return static_cast<int>(std::clamp<double>(place, 0, m_size.width()));
    }

    std::span<QRgb> span(int column, double one, double other)
    {
        const auto row = [&](double place) {
            return place > 0 ? static_cast<int>(std::min<double>(place, m_size.height() - 1)) : 0;
        };
        QRgb* pixels = m_pixels + static_cast<std::ptrdiff_t>(column) * m_size.height();
        return {pixels + row(std::min(one, other)), pixels + row(std::max(one, other)) + 1};
    }

    void drawSegment(QPointF from, QPointF to, QRgb colour)
    {
        if (to.x() < 0)
            return;
        const double slope = to.x() > from.x() ? (to.y() - from.y()) / (to.x() - from.x()) : 0;
        for (int column = columnAt(from.x()); column <= to.x() && column < m_size.width();
             ++column) {
            const double enters =
                column <= from.x() ? from.y() : from.y() + slope * (column - from.x());
            const double leaves =
                column + 1 > to.x() ? to.y() : from.y() + slope * (column + 1 - from.x());
            std::ranges::fill(span(column, enters, leaves), colour);
        }
    }

    QImage m_image;
    QRgb* m_pixels = nullptr;
    QSize m_size;
    AxisRange m_x;
    bool m_logarithmic;
    double m_top;
    double m_perUnit;
};

} // namespace

PlotScene sceneOf(const PlotData& data, const std::vector<CurveSmoothers>& smoothers,
                  const Viewport& view)
{
    PlotScene scene;
    const bool smooths = !smoothers.empty();
    for (const Curve& curve : data.curves)
        addLine(scene, {curve.colour, curve.dash, true, smooths},
                thinned(curve.x, curve.toAxis, curve.y, view), data.logarithmic, view);
    for (std::size_t i = 0; i < data.curves.size(); ++i) {
        const Curve& curve = data.curves[i];
        if (smooths)
            addLine(scene, {curve.colour, curve.dash},
                    thinned(curve.x, curve.toAxis, smoothers[i][0].smoothed(), view),
                    data.logarithmic, view);
        if (!curve.least.empty())
            addBand(scene, curve, smooths ? smoothers[i][1].smoothed() : curve.least,
                    smooths ? smoothers[i][2].smoothed() : curve.most, data.logarithmic, view);
    }
    return scene;
}

QImage rasterOf(const PlotScene& scene, QSize size, AxisRange x, AxisRange y, bool logarithmic,
                const QColor& surface)
{
    Raster raster(size, x, y, logarithmic);
    for (const bool faint : {true, false}) {
        for (const PlotScene::Line& line : scene.lines) {
            if (line.isFaint == faint)
                raster.drawLine(line,
                                mixedColour(surface.rgb(), line.colour.rgb(), faint ? 70 : 256));
        }
        for (const PlotScene::Band& band : faint ? scene.bands : std::vector<PlotScene::Band>())
            raster.drawBand(band);
    }
    return raster.take();
}

} // namespace lathe

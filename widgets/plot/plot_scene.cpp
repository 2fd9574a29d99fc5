#include "widgets/plot/plot_scene.h"

#include "system/parallel.h"
#include <QThread>
#include <algorithm>
#include <cmath>
#include <cwchar>

namespace lathe {
namespace {

constexpr std::size_t linesPerThread = 16;

/// Calls `work(shard, shards)` on up to four threads, with more threads for more lines.
void runInShards(std::size_t lines, const std::function<void(int, int)>& work)
{
    const int shards =
        std::min({static_cast<int>(lines / linesPerThread), QThread::idealThreadCount(), 4});
    if (shards < 2)
        return work(0, 1);
    runInOrder(shards, shards, [&](std::size_t shard) -> Conclusion {
        work(static_cast<int>(shard), shards);
        return [] {};
    });
}

/// The min and max drawable value of a bucket. The min exceeds the max when there are none.
std::pair<double, double> drawableRange(const Extent& extent, bool logarithmic)
{
    return {logarithmic ? extent.leastPositive : extent.least, extent.most};
}

void addLine(PlotScene& scene, PlotScene::Line line, const std::vector<Bucket>& buckets,
             bool logarithmic, const Viewport& view)
{
    line.xs.resize(2 * std::ssize(buckets));
    line.ys.resize(2 * std::ssize(buckets));
    double* xs = line.xs.data();
    double* ys = line.ys.data();
    qsizetype count = 0;
    double last = 0;
    for (const auto& [x, extent] : buckets) {
        auto [first, second] = drawableRange(extent, logarithmic);
        if (line.isRaw && x >= view.from && x <= view.to) {
            if (extent.hasTooHigh)
                scene.offScale.push_back({x, false});
            if (extent.hasTooLow || (logarithmic && extent.least <= 0))
                scene.offScale.push_back({x, true});
        }
        if (first > second)
            first = second = qQNaN();
        else
            scene.reach = {std::min(scene.reach[0], first), std::max(scene.reach[1], second)};
        // Start at the end nearer to the previous point. Noise makes that unpredictable, so no
        // branch.
        const std::array ends{first, second};
        const std::size_t nearer = std::abs(second - last) < std::abs(first - last) ? 1 : 0;
        xs[count] = xs[count + 1] = x;
        ys[count] = ends[nearer];
        ys[count + 1] = last = ends[1 - nearer];
        count += first < second ? 2 : 1;
    }
    line.xs.resize(count);
    line.ys.resize(count);
    scene.lines.push_back(std::move(line));
}

/// The buckets of the line of `lines`, which is `curve` itself or its smoothed form.
std::vector<Bucket> bucketsOfLine(const Curve& curve, const Curve& lines, const Viewport& view)
{
    std::vector<Bucket> buckets = thinned(lines.x, curve.toAxis, lines.y, view);
    if (!curve.isThinned())
        return buckets;
    // A thinned curve's first point in a column can be anywhere in it. Strokes at such uneven
    // distances would leave white stripes in a dense curve.
    const double width = (view.to - view.from) / view.columns;
    double before = -HUGE_VAL;
    for (auto& [x, extent] : buckets) {
        if (extent.least < extent.most)
            x = std::max(before, view.from + std::floor((x - view.from) / width) * width);
        before = x;
    }
    return buckets;
}

/// The curve's smoothed line and band, if they are wanted and ready.
std::optional<Curve> smoothedLinesOf(const PlotData& data,
                                     const std::vector<CurveSmoothers>& smoothers, std::size_t i)
{
    const Curve& curve = data.curves[i];
    if (curve.isThinned())
        return data.smoothing > 0 && curve.smoothed ? std::optional(*curve.smoothed) : std::nullopt;
    if (smoothers.empty())
        return std::nullopt;
    return Curve{.x = curve.x,
                 .y = smoothers[i][0].smoothed(),
                 .least = smoothers[i][1].smoothed(),
                 .most = smoothers[i][2].smoothed()};
}

/// Adds the band of `lines`, which is `curve` itself or its smoothed form.
void addBand(PlotScene& scene, const Curve& curve, const Curve& lines, bool logarithmic,
             const Viewport& view)
{
    const std::vector<Bucket> lows = thinned(lines.x, curve.toAxis, lines.least, view);
    const std::vector<Bucket> highs = thinned(lines.x, curve.toAxis, lines.most, view);
    PlotScene::Band& band = scene.bands.emplace_back(PlotScene::Band{curve.colour});
    for (std::size_t i = 0; i < lows.size(); ++i) {
        const double low = drawableRange(lows[i].extent, logarithmic).first;
        const double high = highs[i].extent.most;
        if (low > high)
            continue;
        band.xs.push_back(lows[i].x);
        band.lows.push_back(low);
        band.highs.push_back(high);
        scene.reach = {std::min(scene.reach[0], low), std::max(scene.reach[1], high)};
    }
}

QRgb mixedColour(QRgb under, QRgb over, int alphaOf256)
{
    const auto part = [&](int (*channel)(QRgb)) {
        return channel(under) + (channel(over) - channel(under)) * alphaOf256 / 256;
    };
    return qRgba(part(qRed), part(qGreen), part(qBlue), part(qAlpha));
}

/// Paints lines and bands into a column-major pixel buffer.
class Raster {
public:
    Raster(QRgb* pixels, QSize size, AxisRange x, AxisRange y, bool logarithmic)
        : m_pixels(pixels), m_size(size), m_x(x),
          m_columnsPerUnit(size.width() / (x.upper - x.lower)), m_logarithmic(logarithmic),
          m_top(scaled(y.upper)), m_perUnit(size.height() / (scaled(y.lower) - m_top))
    {
    }

    void drawLine(const PlotScene::Line& line, QRgb colour)
    {
        const double* xs = line.xs.constData();
        const double* ys = line.ys.constData();
        QPointF before(0, qQNaN());
        const qsizetype first = std::lower_bound(xs, xs + line.xs.size(), m_x.lower) - xs;
        for (qsizetype i = std::max<qsizetype>(first - 1, 0);
             i < line.xs.size() && before.x() < m_size.width(); ++i) {
            const QPointF point(columnOf(xs[i]), rowOf(ys[i]));
            if (std::isnan(point.y()))
                paintStroke(colour);
            else if (m_stroke.column >= 0 && point.x() >= m_stroke.column &&
                     point.x() < std::min(m_stroke.column + 2, m_size.width()))
                stepNearby(before, point, colour);
            else
                drawSegment(std::isnan(before.y()) ? point : before, point, colour);
            before = point;
        }
        paintStroke(colour);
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

private:
    double scaled(double value) const { return m_logarithmic ? std::log(value) : value; }
    double rowOf(double value) const { return (scaled(value) - m_top) * m_perUnit; }
    double columnOf(double x) const { return (x - m_x.lower) * m_columnsPerUnit; }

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

    /// The fast path: a segment that ends in the stroke's column or the next, as most dense ones
    /// do.
    void stepNearby(QPointF from, QPointF to, QRgb colour)
    {
        if (const auto column = static_cast<int>(to.x()); column != m_stroke.column) {
            const double between = (from.y() + to.y()) / 2;
            m_stroke.reach(between);
            paintStroke(colour);
            m_stroke = {column, between, between};
        }
        m_stroke.reach(to.y());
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
            if (column != m_stroke.column) {
                paintStroke(colour);
                m_stroke = {column, enters, enters};
            }
            m_stroke.reach(enters);
            m_stroke.reach(leaves);
        }
    }

    void paintStroke(QRgb colour)
    {
        if (m_stroke.column < 0)
            return;
        // Unlike a loop at -O2, wmemset fills with the processor's widest stores.
        static_assert(sizeof(wchar_t) == sizeof(QRgb));
        const std::span<QRgb> pixels =
            span(std::exchange(m_stroke.column, -1), m_stroke.top, m_stroke.bottom);
        std::wmemset(reinterpret_cast<wchar_t*>(pixels.data()), static_cast<wchar_t>(colour),
                     pixels.size());
    }

    /// The span of rows that the line has covered in the current pixel column.
    struct Stroke {
        int column = -1;
        double top = 0;
        double bottom = 0;

        void reach(double row)
        {
            top = std::min(top, row);
            bottom = std::max(bottom, row);
        }
    };

    QRgb* m_pixels;
    QSize m_size;
    AxisRange m_x;
    double m_columnsPerUnit;
    bool m_logarithmic;
    double m_top;
    double m_perUnit;
    Stroke m_stroke;
};

} // namespace

PlotScene sceneOf(const PlotData& data, const std::vector<CurveSmoothers>& smoothers,
                  const Viewport& view)
{
    PlotScene scene;
    std::vector<std::optional<Curve>> smoothed(data.curves.size());
    std::vector<std::array<std::vector<Bucket>, 2>> buckets(data.curves.size()); // raw, smoothed
    runInShards(buckets.size(), [&](int shard, int shards) {
        for (std::size_t i = shard; i < buckets.size(); i += shards) {
            const Curve& curve = data.curves[i];
            buckets[i][0] = bucketsOfLine(curve, curve, view);
            if (const auto& lines = smoothed[i] = smoothedLinesOf(data, smoothers, i))
                buckets[i][1] = bucketsOfLine(curve, *lines, view);
        }
    });
    for (std::size_t i = 0; i < buckets.size(); ++i)
        addLine(scene, {data.curves[i].colour, data.curves[i].dash, true, smoothed[i].has_value()},
                buckets[i][0], data.logarithmic, view);
    // The faint lines come first, also when a thinned curve is not smoothed yet.
    std::stable_partition(scene.lines.begin(), scene.lines.end(),
                          std::mem_fn(&PlotScene::Line::isFaint));
    for (std::size_t i = 0; i < data.curves.size(); ++i) {
        const Curve& curve = data.curves[i];
        const std::optional<Curve>& smooth = smoothed[i];
        if (smooth)
            addLine(scene, {curve.colour, curve.dash}, buckets[i][1], data.logarithmic, view);
        if (const Curve& lines = smooth ? *smooth : curve; !lines.least.empty())
            addBand(scene, curve, lines, data.logarithmic, view);
    }
    return scene;
}

QImage rasterOf(const PlotScene& scene, QSize size, AxisRange x, AxisRange y, bool logarithmic,
                const QColor& surface)
{
    QImage image(size.transposed(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    runInShards(scene.lines.size(), [&](int shard, int shards) {
        const int first = size.width() * shard / shards;
        const int end = size.width() * (shard + 1) / shards;
        const auto xOf = [&](double column) {
            return std::lerp(x.lower, x.upper, column / size.width());
        };
        Raster raster(pixels + static_cast<std::ptrdiff_t>(first) * size.height(),
                      {end - first, size.height()}, {xOf(first), xOf(end)}, y, logarithmic);
        for (const bool faint : {true, false}) {
            for (const PlotScene::Line& line : scene.lines) {
                if (line.isFaint == faint)
                    raster.drawLine(
                        line, mixedColour(surface.rgb(), line.colour.rgb(), faint ? 70 : 256));
            }
            for (const PlotScene::Band& band : faint ? scene.bands : std::vector<PlotScene::Band>())
                raster.drawBand(band);
        }
    });
    return image;
}

} // namespace lathe

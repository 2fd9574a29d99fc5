#include "widgets/compare/parallel_view.h"
#include "widgets/common/language.h"

#include "compare/run_fields.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>
#include <set>

namespace lathe {
namespace {

constexpr double missingHeight = -0.09;
constexpr std::size_t maxAxes = 9;
constexpr std::size_t maxTicks = 14;

bool isPlaced(const Json& value)
{
    return !value.is_null() && (!value.is_number() || std::isfinite(value.get<double>()));
}

} // namespace

ParallelView::ParallelView()
{
    setObjectName("parallel");
    setAccessibleName(tr("Parallel coordinates"));
    setMouseTracking(true);
    setMinimumHeight(240);
}

ParallelView::Axis ParallelView::axisOf(const OptionDifference& option)
{
    Axis axis{fromStd(option.key), std::vector(option.values.size(), missingHeight)};
    std::map<Json, QString> kinds;
    for (std::size_t run = 0; run < option.values.size(); ++run) {
        const Json& value = option.values[run];
        axis.texts.push_back(fromStd(value.is_number() ? fieldText(value) : option.textOf(run)));
        if (isPlaced(value))
            kinds[value.is_number() ? value : Json(option.textOf(run))] = axis.texts.back();
    }
    const bool numeric =
        kinds.size() > 1 && kinds.begin()->first.is_number() && kinds.rbegin()->first.is_number();
    const double least = numeric ? kinds.begin()->first.get<double>() : 0;
    const double most = numeric ? kinds.rbegin()->first.get<double>() : 1;
    const auto scaled = [&](double value) {
        return least > 0 && most > 30 * least ? std::log(value) : value;
    };
    std::map<Json, double> heights;
    for (const auto& [value, text] : kinds) {
        const double rank = kinds.size() == 1 ? 0.5
                                              : static_cast<double>(heights.size()) /
                                                    static_cast<double>(kinds.size() - 1);
        const double height = heights[value] =
            numeric ? (scaled(value) - scaled(least)) / (scaled(most) - scaled(least)) : rank;
        if (axis.ticks.empty() || height == 1 ||
            std::min(height - axis.ticks.back().first, 1 - height) >= 1.0 / maxTicks)
            axis.ticks.emplace_back(height, text);
    }
    for (std::size_t run = 0; run < option.values.size(); ++run) {
        const Json& value = option.values[run];
        if (const auto found = heights.find(value.is_number() ? value : Json(option.textOf(run)));
            found != heights.end() && isPlaced(value))
            axis.heights[run] = found->second;
    }
    if (std::ranges::count(axis.heights, missingHeight) > 0)
        axis.ticks.emplace_back(missingHeight, tr("none"));
    return axis;
}

void ParallelView::showRuns(const std::vector<RunSummary>& runs,
                            const std::vector<OptionDifference>& options, const MetricRow& metric)
{
    m_runs.clear();
    for (const RunSummary& run : runs)
        m_runs.emplace_back(fromStd(run.labels.name), run.labels.colour);
    m_axes.clear();
    for (const OptionDifference& option : options) {
        if (!option.isHash() && m_axes.size() + 1 < maxAxes)
            m_axes.push_back(axisOf(option));
    }
    OptionDifference last{translated(metric.name).toStdString(), std::vector<Json>(runs.size())};
    for (std::size_t run = 0; run < metric.values.size(); ++run)
        last.values[run] = metric.values[run] ? Json(*metric.values[run]) : Json();
    m_axes.push_back(axisOf(last));
    m_pointed = m_pointed < runs.size() ? m_pointed : std::nullopt;
    update();
}

double ParallelView::xOf(std::size_t axis) const
{
    return (static_cast<double>(axis) + 0.5) * width() / static_cast<double>(m_axes.size());
}

double ParallelView::yOf(double height) const
{
    return 56 + (1 - height) * (this->height() - 90) / (1 - missingHeight);
}

double ParallelView::heightAt(double y) const
{
    return (y - yOf(0)) / (yOf(1) - yOf(0));
}

QPointF ParallelView::pointOf(std::size_t run, std::size_t axis) const
{
    return {xOf(axis), yOf(m_axes.at(axis).heights.at(run))};
}

std::vector<bool> ParallelView::keptRuns() const
{
    std::vector<bool> kept(m_runs.size(), true);
    for (const Axis& axis : m_axes) {
        const auto range = m_ranges.find(axis.title);
        for (std::size_t run = 0; range != m_ranges.end() && run < kept.size(); ++run)
            kept[run] = kept[run] && axis.heights[run] >= range->second.first &&
                        axis.heights[run] <= range->second.second;
    }
    return kept;
}

void ParallelView::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector<bool> kept = keptRuns();
    for (std::size_t run = 0; run < m_runs.size(); ++run) {
        QPolygonF line;
        for (std::size_t axis = 0; axis < m_axes.size(); ++axis)
            line << pointOf(run, axis);
        QColor colour = theme().seriesColour(m_runs[run].second);
        colour.setAlpha(!kept[run] ? 24 : m_pointed && m_pointed != run ? 70 : 220);
        painter.setPen(QPen(colour, m_pointed == run ? 3 : m_runs.size() > 40 ? 1 : 1.8));
        painter.setBrush(colour);
        painter.drawPolyline(line);
        painter.drawEllipse(line.back(), 2.5, 2.5);
    }
    painter.setFont(smallFont(font()));
    for (std::size_t axis = 0; axis < m_axes.size(); ++axis)
        paintAxis(painter, axis);
    painter.setFont(font());
    painter.setPen(m_pointed ? theme().text : theme().muted);
    painter.drawText(rect().adjusted(10, 0, -10, -6),
                     Qt::AlignBottom | Qt::AlignHCenter | Qt::TextSingleLine,
                     m_pointed ? m_runs[*m_pointed].first + "  ·  " + m_axes.back().title + " " +
                                     m_axes.back().texts[*m_pointed]
                               : tr("Hover over a line to see its run. Drag along an axis to "
                                    "filter; click the axis to clear."));
}

void ParallelView::paintAxis(QPainter& painter, std::size_t index) const
{
    const Axis& axis = m_axes[index];
    const double x = xOf(index);
    const int room = width() / static_cast<int>(m_axes.size()) - 8;
    const QFontMetrics metrics = painter.fontMetrics();
    if (const auto range = m_ranges.find(axis.title); range != m_ranges.end())
        painter.fillRect(QRectF(QPointF(x - 5, yOf(range->second.second)),
                                QPointF(x + 5, yOf(range->second.first))),
                         theme().selection);
    painter.setPen(theme().muted);
    painter.drawLine(QPointF(x, yOf(1)), QPointF(x, yOf(0)));
    const qsizetype dot = axis.title.indexOf('.') + 1;
    painter.drawText(
        QRectF(x - room / 2.0, 10, room, 16), Qt::AlignCenter,
        metrics.elidedText(axis.title.left(dot - (dot > 0 ? 1 : 0)), Qt::ElideRight, room));
    painter.setPen(theme().text);
    painter.drawText(QRectF(x - room / 2.0, 25, room, 16), Qt::AlignCenter,
                     metrics.elidedText(axis.title.mid(dot), Qt::ElideLeft, room));
    for (const auto& [height, tick] : axis.ticks) {
        const QString text =
            metrics.elidedText(tick, Qt::ElideLeft, index + 1 == m_axes.size() ? room / 2 : room);
        const QRectF box(x + 6, yOf(height) - 8, metrics.horizontalAdvance(text) + 4, 15);
        painter.fillRect(box, QColor(theme().surface.red(), theme().surface.green(),
                                     theme().surface.blue(), 200));
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

std::optional<std::size_t> ParallelView::runNear(QPointF point) const
{
    const double place =
        std::clamp<double>(point.x() * static_cast<double>(m_axes.size()) / width() - 0.5, 0,
                           static_cast<double>(m_axes.size() - 1));
    const auto left = static_cast<std::size_t>(place);
    const std::vector<bool> kept = keptRuns();
    std::optional<std::size_t> nearest;
    double least = 14;
    for (std::size_t run = 0; run < m_runs.size(); ++run) {
        const double y = std::lerp(pointOf(run, left).y(),
                                   pointOf(run, std::min(left + 1, m_axes.size() - 1)).y(),
                                   place - static_cast<double>(left));
        if (kept[run] && std::abs(y - point.y()) < least)
            std::tie(nearest, least) = std::pair(run, std::abs(y - point.y()));
    }
    return nearest;
}

void ParallelView::mousePressEvent(QMouseEvent* event)
{
    const auto axis = static_cast<std::size_t>(event->position().x() *
                                               static_cast<double>(m_axes.size()) / width());
    m_dragStart.reset();
    if (axis < m_axes.size()) {
        m_dragStart = {m_axes[axis].title, heightAt(event->position().y())};
        m_ranges.erase(m_axes[axis].title);
    }
    update();
}

void ParallelView::mouseMoveEvent(QMouseEvent* event)
{
    if (m_axes.empty())
        return;
    const double height = heightAt(event->position().y());
    if (event->buttons() == Qt::LeftButton && m_dragStart &&
        std::abs(height - m_dragStart->second) > 0.01)
        m_ranges[m_dragStart->first] = std::minmax(m_dragStart->second, height);
    m_pointed = event->buttons() == Qt::NoButton ? runNear(event->position()) : std::nullopt;
    update();
}

void ParallelView::leaveEvent(QEvent*)
{
    m_pointed.reset();
    update();
}

} // namespace lathe

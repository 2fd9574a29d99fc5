#include "widgets/tokenizers/span_view.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QToolTip>

#include <numeric>

namespace lathe {
namespace {

constexpr int spanMargin = 8;
constexpr int spanGap = 3;
constexpr int spanHeight = 36;

} // namespace

SpanView::SpanView()
{
    setObjectName("spans");
    setAccessibleName(tr("Tokenization steps"));
    setRole(this, "canvas");
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setSingleStep(spanHeight);
}

void SpanView::showDiagram(SpanDiagram diagram)
{
    m_diagram = std::move(diagram);
    m_rows = 0;
    m_rowGap = spanGap + 1;
    for (const SpanBox& box : m_diagram) {
        m_rows = std::max(m_rows, box.row + 1);
        m_rowGap = box.parent == MergeTree::none ? m_rowGap : 14;
    }
    placeColumns();
    updateRanges();
}

void SpanView::restyle(const std::function<void(SpanDiagram&)>& change)
{
    change(m_diagram);
    viewport()->update();
}

/// Gives each byte of the text a width. From the shortest box to the longest, each one widens its
/// last byte until its chip fits.
void SpanView::placeColumns()
{
    std::vector<const SpanBox*> order;
    std::size_t bytes = 0;
    for (const SpanBox& box : m_diagram) {
        order.push_back(&box);
        bytes = std::max(bytes, box.end);
    }
    std::ranges::stable_sort(order, {}, [](const SpanBox* box) { return box->end - box->begin; });
    m_edges.assign(bytes + 1, 0);
    QHash<QString, int> known; // cached widths, since measuring text is slow
    for (const SpanBox* box : order) {
        int& width = known[box->chip.text + '\n' + box->chip.detail];
        width = width > 0 ? width : std::max(22, box->chip.width()) + spanGap;
        const std::span own = std::span(m_edges).subspan(box->begin + 1, box->end - box->begin);
        if (!own.empty())
            own.back() += std::max(0, width - std::reduce(own.begin(), own.end()));
    }
    std::partial_sum(m_edges.begin(), m_edges.end(), m_edges.begin());
}

QSize SpanView::wholeSize() const
{
    return {m_edges.back() + 2 * spanMargin,
            static_cast<int>(m_rows) * (spanHeight + m_rowGap) - m_rowGap + 2 * spanMargin};
}

void SpanView::reveal(std::size_t begin, std::size_t end)
{
    if (end >= m_edges.size())
        return;
    constexpr int around = 60;
    QScrollBar* bar = horizontalScrollBar();
    bar->setValue(std::min(std::max(bar->value(), m_edges[end] + around - viewport()->width()),
                           m_edges[begin] - around));
}

QRectF SpanView::boxOf(const SpanBox& box) const
{
    return QRect(spanMargin + m_edges[box.begin] - horizontalScrollBar()->value(),
                 spanMargin + static_cast<int>(box.row) * (spanHeight + m_rowGap) -
                     verticalScrollBar()->value(),
                 m_edges[box.end] - m_edges[box.begin] - spanGap, spanHeight);
}

void SpanView::paintJoin(QPainter& painter, const SpanBox& half) const
{
    const SpanBox& whole = m_diagram[half.parent];
    const QRectF above = boxOf(half);
    const QRectF below = boxOf(whole);
    const QPointF from(above.center().x(), above.bottom());
    const QPointF to(below.center().x(), below.top());
    const double turn = to.y() - m_rowGap;
    QPainterPath path(from);
    path.lineTo(from.x(), turn);
    path.cubicTo(from.x(), turn + m_rowGap * 0.8, to.x(), turn + m_rowGap * 0.2, to.x(), to.y());
    const Theme& colours = theme();
    painter.strokePath(path, whole.look == SpanBox::Look::Newest ? QPen(colours.accent, 1.8)
                             : whole.look == SpanBox::Look::Coming
                                 ? QPen(colours.border, 1, Qt::DotLine)
                                 : QPen(colours.muted, 1));
}

void SpanView::paintDiagram(QPainter& painter, QSize area) const
{
    using enum SpanBox::Look;
    const Theme& colours = theme();
    QColor faint = colours.muted;
    faint.setAlpha(110);
    for (const SpanBox& box : m_diagram) {
        const QRectF widest = boxOf(box.parent == MergeTree::none ? box : m_diagram[box.parent]);
        if (widest.right() < 0 || widest.left() > area.width() || box.begin == box.end)
            continue;
        if (box.parent != MergeTree::none)
            paintJoin(painter, box);
        if (box.look == Token || box.look == Newest)
            box.chip.paint(painter, boxOf(box), tokenColour(box.colour),
                           box.look == Newest ? colours.accent : QColor(), colours.text);
        else if (box.look == Spent)
            box.chip.paint(painter, boxOf(box), colours.window, {}, colours.muted);
        else
            box.chip.paint(painter, boxOf(box), Qt::transparent,
                           box.look == Coming ? colours.border : QColor(),
                           box.look == Coming ? faint : colours.text);
    }
}

bool SpanView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto box = std::ranges::find_if(
        m_diagram, [&](const SpanBox& each) { return boxOf(each).contains(help->pos()); });
    QToolTip::showText(help->globalPos(), box == m_diagram.end() ? QString() : box->chip.tooltip,
                       viewport());
    return true;
}

} // namespace lathe

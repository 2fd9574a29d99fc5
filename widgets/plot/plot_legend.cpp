#include "widgets/plot/plot_legend.h"

#include "widgets/common/theme.h"

namespace lathe {
namespace {

constexpr int legendMargin = 24;
constexpr int legendRowHeight = 18;
constexpr int sampleWidth = 40;

} // namespace

PlotLegend::PlotLegend(const std::vector<Curve>& curves, const QFont& font, int width)
    : m_curves(curves), m_font(font)
{
    const int room = width - 2 * legendMargin;
    for (const Curve& curve : curves)
        m_columnWidth = std::max(m_columnWidth, QFontMetrics(font).horizontalAdvance(curve.name));
    m_columnWidth = std::min(room, m_columnWidth + sampleWidth + legendMargin);
    m_columns = room / m_columnWidth;
}

int PlotLegend::height() const
{
    return (static_cast<int>(m_curves.size()) + m_columns - 1) / m_columns * legendRowHeight + 10;
}

void PlotLegend::paint(QPainter& painter) const
{
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_font);
    for (int i = 0; i < std::ssize(m_curves); ++i) {
        const Curve& curve = m_curves[i];
        const QRect cell(legendMargin + i % m_columns * m_columnWidth,
                         2 + i / m_columns * legendRowHeight, m_columnWidth, legendRowHeight);
        const QPointF start(cell.left(), cell.center().y() + 1);
        painter.setPen(QPen(curve.colour, 1.8, dashesOf(curve.dash)));
        painter.drawLine(start, start + QPointF(sampleWidth - 8, 0));
        painter.fillPath(markerOf(curve.dash).translated(start + QPointF(sampleWidth / 2.0 - 4, 0)),
                         curve.colour);
        painter.setPen(theme().text);
        painter.drawText(cell.adjusted(sampleWidth, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         QFontMetrics(m_font).elidedText(curve.name, Qt::ElideMiddle,
                                                         m_columnWidth - sampleWidth));
    }
}

} // namespace lathe

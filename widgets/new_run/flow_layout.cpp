#include "widgets/new_run/flow_layout.h"

namespace lathe {

QLayoutItem* FlowLayout::takeAt(int index)
{
    return index >= 0 && index < count() ? m_items.takeAt(index) : nullptr;
}

QList<QRect> FlowLayout::placesIn(int width) const
{
    QList<QRect> places;
    QPoint next;
    int bottom = 0;
    for (const QLayoutItem* item : m_items) {
        const QSize size = item->sizeHint();
        if (next.x() > 0 && next.x() + size.width() > width)
            next = {0, bottom + m_gap};
        places.append({next, size});
        bottom = std::max(bottom, next.y() + size.height());
        next.rx() += size.width() + m_gap;
    }
    return places;
}

int FlowLayout::heightForWidth(int width) const
{
    QRect all;
    for (const QRect& place : placesIn(width))
        all |= place;
    return all.height();
}

QSize FlowLayout::minimumSize() const
{
    QSize largest(0, 0);
    for (const QLayoutItem* item : m_items)
        largest = largest.expandedTo(item->sizeHint());
    return largest;
}

void FlowLayout::setGeometry(const QRect& area)
{
    QLayout::setGeometry(area);
    const QList<QRect> places = placesIn(area.width());
    for (int i = 0; i < count(); ++i)
        m_items[i]->setGeometry(places[i].translated(area.topLeft()));
}

} // namespace lathe

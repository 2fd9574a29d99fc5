#pragma once

#include <QLayout>

namespace lathe {

/// Lays out its items from left to right, and wraps them as words in a paragraph.
class FlowLayout : public QLayout {
public:
    explicit FlowLayout(int gap) : m_gap(gap) {}
    ~FlowLayout() override { qDeleteAll(m_items); }

    void addItem(QLayoutItem* item) override { m_items.append(item); }
    int count() const override { return static_cast<int>(m_items.size()); }
    QLayoutItem* itemAt(int index) const override { return m_items.value(index); }
    QLayoutItem* takeAt(int index) override;

    Qt::Orientations expandingDirections() const override { return {}; }
    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize minimumSize() const override;
    QSize sizeHint() const override { return minimumSize(); }
    void setGeometry(const QRect& area) override;

private:
    /// Each item's place, from the top left corner.
    QList<QRect> placesIn(int width) const;

    int m_gap;
    QList<QLayoutItem*> m_items;
};

} // namespace lathe

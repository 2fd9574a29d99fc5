#pragma once

#include "widgets/common/token_style.h"

#include <QAbstractScrollArea>

namespace lathe {

/// Tokens as coloured chips that wrap like text.
class ChipView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit ChipView(const QString& objectName);

    /// Replaces the chips. With `marks`, marked chips are outlined and the others lose their
    /// colour.
    void showChips(std::vector<Chip> chips, std::vector<bool> marks = {});
    const std::vector<Chip>& chips() const { return m_chips; }
    const std::vector<bool>& marks() const { return m_marks; }
    /// A chip's rectangle, in viewport coordinates.
    QRect boxOf(std::size_t chip) const;

signals:
    void chipClicked(std::size_t chip);

protected:
    bool viewportEvent(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void arrange();
    std::optional<std::size_t> chipAt(const QPoint& point) const;

    std::vector<Chip> m_chips;
    std::vector<bool> m_marks;
    std::vector<int> m_widths;
    std::vector<QRect> m_boxes;
};

} // namespace lathe

#include "widgets/common/chip_view.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHelpEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace lathe {

ChipView::ChipView(const QString& objectName)
{
    setObjectName(objectName);
    setAccessibleName(tr("Tokens"));
    setRole(this, "canvas");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    verticalScrollBar()->setSingleStep(Chip::height / 2);
}

void ChipView::showChips(std::vector<Chip> chips, std::vector<bool> marks)
{
    m_chips = std::move(chips);
    m_marks = std::move(marks);
    m_widths.resize(m_chips.size());
    std::ranges::transform(m_chips, m_widths.begin(), &Chip::width);
    QStringList spoken;
    for (std::size_t i = 0; i < std::min<std::size_t>(m_chips.size(), 100); ++i)
        spoken << m_chips[i].text;
    setAccessibleDescription(spoken.join(", "));
    arrange();
}

void ChipView::arrange()
{
    constexpr int margin = 6;
    constexpr int gap = 3;
    const int room = viewport()->width() - 2 * margin;
    m_boxes.clear();
    QPoint at(margin, margin);
    for (std::size_t i = 0; i < m_chips.size(); ++i) {
        const bool newLine = i > 0 && m_chips[i - 1].text.endsWith("↵");
        if (at.x() > margin && (newLine || at.x() + m_widths[i] > margin + room))
            at = {margin, at.y() + Chip::height + gap};
        m_boxes.emplace_back(at, QSize(std::min(m_widths[i], room), Chip::height));
        at.rx() += m_widths[i] + gap;
    }
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(
        0, std::max(0, at.y() + Chip::height + margin - viewport()->height()));
    viewport()->update();
}

QRect ChipView::boxOf(std::size_t chip) const
{
    return m_boxes.at(chip).translated(0, -verticalScrollBar()->value());
}

std::optional<std::size_t> ChipView::chipAt(const QPoint& point) const
{
    for (std::size_t i = 0; i < m_boxes.size(); ++i) {
        if (boxOf(i).contains(point))
            return i;
    }
    return std::nullopt;
}

void ChipView::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    const Theme& colours = theme();
    for (std::size_t i = 0; i < m_chips.size(); ++i) {
        if (!boxOf(i).intersects(event->rect()))
            continue;
        const bool marked = !m_marks.empty() && m_marks[i];
        m_chips[i].paint(painter, boxOf(i),
                         m_marks.empty() || marked ? tokenColour(i) : colours.window,
                         marked ? colours.muted : QColor(), colours.text);
    }
}

void ChipView::resizeEvent(QResizeEvent*)
{
    arrange();
}

void ChipView::mousePressEvent(QMouseEvent* event)
{
    if (const auto chip = chipAt(event->pos()); chip && event->button() == Qt::LeftButton)
        emit chipClicked(*chip);
}

void ChipView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu;
    menu.addAction(tr("Copy token ids"), this, [this] {
        QStringList ids;
        for (const Chip& chip : m_chips)
            ids << chip.detail;
        QGuiApplication::clipboard()->setText("[" + ids.join(", ") + "]");
    });
    menu.exec(event->globalPos());
}

bool ChipView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const auto chip = chipAt(help->pos());
    QToolTip::showText(help->globalPos(), chip ? m_chips[*chip].tooltip : QString(), viewport());
    return true;
}

} // namespace lathe

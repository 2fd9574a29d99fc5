#include "widgets/tokenizers/diagram_view.h"

#include "widgets/common/controls.h"
#include "widgets/common/picture_file.h"
#include "widgets/common/theme.h"

#include <QMessageBox>
#include <QPainter>
#include <QScrollBar>

namespace lathe {

QPushButton* DiagramView::makeExportButton()
{
    QPushButton* button = makeButton(tr("Export…"), "exportDiagram");
    button->setToolTip(tr("Save the picture as PNG, SVG or PDF"));
    connect(button, &QPushButton::clicked, this, &DiagramView::askToExport);
    return button;
}

void DiagramView::askToExport()
{
    try {
        if (const QString file = askForFile(this, tr("Export picture"), "png svg pdf");
            !file.isEmpty())
            exportTo(file);
    } catch (const Error& error) {
        QMessageBox::warning(this, tr("Export picture"),
                             plainTooltip(translated(messageOf(error))));
    }
}

void DiagramView::exportTo(const QString& file)
{
    const PaperColours paper;
    savePicture(file, wholeSize(), [this](QPaintDevice* device) {
        QPainter painter(device);
        painter.setFont(font());
        painter.setRenderHint(QPainter::Antialiasing);
        painter.fillRect(QRect({}, wholeSize()), theme().surface);
        const QPoint scrolled(horizontalScrollBar()->value(), verticalScrollBar()->value());
        horizontalScrollBar()->setValue(0);
        verticalScrollBar()->setValue(0);
        paintDiagram(painter, wholeSize());
        horizontalScrollBar()->setValue(scrolled.x());
        verticalScrollBar()->setValue(scrolled.y());
    });
}

void DiagramView::updateRanges()
{
    const QSize hidden = (wholeSize() - viewport()->size()).expandedTo({0, 0});
    horizontalScrollBar()->setPageStep(viewport()->width());
    horizontalScrollBar()->setRange(0, hidden.width());
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setRange(0, hidden.height());
    viewport()->update();
}

void DiagramView::paintEvent(QPaintEvent*)
{
    QPainter painter(viewport());
    painter.setRenderHint(QPainter::Antialiasing);
    paintDiagram(painter, viewport()->size());
}

void DiagramView::resizeEvent(QResizeEvent*)
{
    updateRanges();
}

} // namespace lathe

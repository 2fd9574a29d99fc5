#pragma once

#include <QAbstractScrollArea>
#include <QPushButton>

namespace lathe {

/// A drawing that scrolls, and that can be exported whole.
class DiagramView : public QAbstractScrollArea {
    Q_OBJECT

public:
    QPushButton* makeExportButton();
    /// Writes it as savePicture() does, in the light theme.
    void exportTo(const QString& file);

protected:
    virtual QSize wholeSize() const = 0;
    /// Draws what is within `area` of the scroll bars' position.
    virtual void paintDiagram(QPainter& painter, QSize area) const = 0;

    /// Call it when wholeSize() has changed.
    void updateRanges();
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void askToExport();
};

} // namespace lathe

#pragma once

#include "widgets/tokenizers/diagram_view.h"
#include "widgets/tokenizers/span_diagram.h"

namespace lathe {

/// Draws a merge tree or a lattice: rows of chips, each as wide as the text that it covers.
class SpanView : public DiagramView {
    Q_OBJECT

public:
    SpanView();

    void showDiagram(SpanDiagram diagram);
    const SpanDiagram& diagram() const { return m_diagram; }
    /// Applies a change that moves no box, and repaints without a new layout.
    void restyle(const std::function<void(SpanDiagram&)>& change);
    /// Scrolls just far enough to show that byte range of the text.
    void reveal(std::size_t begin, std::size_t end);

protected:
    bool viewportEvent(QEvent* event) override;
    QSize wholeSize() const override;
    void paintDiagram(QPainter& painter, QSize area) const override;

private:
    void placeColumns();
    QRectF boxOf(const SpanBox& box) const;
    void paintJoin(QPainter& painter, const SpanBox& half) const;

    SpanDiagram m_diagram;
    std::vector<int> m_edges{0}; ///< the x of each byte of the text, and of its end
    std::size_t m_rows = 0;
    int m_rowGap = 0;
};

} // namespace lathe

#pragma once

#include "merges/pair_scores.h"
#include "widgets/common/token_style.h"
#include "widgets/tokenizers/diagram_view.h"

namespace lathe {

/// Draws a sentence's base tokens, with an arc over each adjacent pair whose weight shows its
/// marginal probability. Merged pairs are joined. Under each pair are its score's terms and
/// outcome.
class ArcView : public DiagramView {
    Q_OBJECT

public:
    ArcView();

    void showSentence(std::vector<Chip> tokens, std::vector<EdgeVerdict> edges);
    const std::vector<EdgeVerdict>& edges() const { return m_edges; }
    /// A sentence that gives an edge's score, and says why it did or did not merge.
    QString verdictOf(std::size_t edge) const;

protected:
    bool viewportEvent(QEvent* event) override;
    QSize wholeSize() const override;
    void paintDiagram(QPainter& painter, QSize area) const override;

private:
    QRectF tokenBox(std::size_t token) const;
    /// The cell of one row in the table under the edges.
    QRectF cellOf(std::size_t edge, int row) const;
    bool isChosen(std::size_t edge) const;
    void paintToken(QPainter& painter, std::size_t token, const QColor& colour) const;
    void paintArc(QPainter& painter, std::size_t edge) const;
    void paintParts(QPainter& painter, std::size_t edge) const;
    void paintLegend(QPainter& painter) const;

    std::vector<Chip> m_tokens;
    std::vector<EdgeVerdict> m_edges;
    std::vector<int> m_starts{0}; ///< the x of each token, and of the end
    float m_largestPart = 1;
};

} // namespace lathe

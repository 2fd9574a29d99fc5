#include "widgets/tokenizers/arc_view.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QPainterPath>
#include <QScrollBar>
#include <QToolTip>

namespace lathe {
namespace {

using Outcome = EdgeVerdict::Outcome;

constexpr int legendWidth = 84;
constexpr int tokenTop = 104;
constexpr int tokenGap = 8;
constexpr int leastTokenWidth = 70;
constexpr int arcHeight = 52;
constexpr int partsTop = tokenTop + Chip::height + 14;
constexpr int partHeight = 24;

QString signedText(float value)
{
    return QString::asprintf("%+.2f", std::abs(value) < 0.005 ? 0.0 : value).replace('-', "−");
}

void drawWords(QPainter& painter, const QRectF& box, const QString& text, const QColor& colour,
               int pixels, QFont::Weight weight = QFont::Normal,
               Qt::Alignment alignment = Qt::AlignCenter)
{
    QFont font = painter.font();
    font.setPixelSize(pixels);
    font.setWeight(weight);
    painter.setFont(font);
    painter.setPen(colour);
    painter.drawText(box, static_cast<int>(alignment), text);
}

QColor withAlpha(QColor colour, float alpha)
{
    colour.setAlphaF(alpha);
    return colour;
}

} // namespace

ArcView::ArcView()
{
    setObjectName("arcs");
    setAccessibleName(tr("Each pair of tokens, with its score"));
    setRole(this, "canvas");
    for (QScrollBar* bar : {horizontalScrollBar(), verticalScrollBar()})
        bar->setSingleStep(leastTokenWidth / 2);
}

void ArcView::showSentence(std::vector<Chip> tokens, std::vector<EdgeVerdict> edges)
{
    m_tokens = std::move(tokens);
    m_edges = std::move(edges);
    m_starts = {legendWidth};
    for (const Chip& token : m_tokens)
        m_starts.push_back(m_starts.back() + std::max(leastTokenWidth, token.width()) + tokenGap);
    m_largestPart = 1;
    QStringList spoken;
    for (std::size_t edge = 0; edge < m_edges.size(); ++edge) {
        const EdgeVerdict& each = m_edges[edge];
        m_largestPart = std::max({m_largestPart, std::abs(each.hashed), std::abs(each.language),
                                  std::abs(each.lowRank)});
        if (edge < 30)
            spoken << verdictOf(edge);
    }
    setAccessibleDescription(spoken.join(' '));
    updateRanges();
}

QString ArcView::verdictOf(std::size_t edge) const
{
    const auto pairAt = [this](std::size_t at) {
        return m_tokens[at].text + " + " + m_tokens[at + 1].text;
    };
    const EdgeVerdict& verdict = m_edges[edge];
    if (verdict.outcome == Outcome::Forbidden)
        return tr("%1 can never merge: training saw the pair too rarely.").arg(pairAt(edge));
    const QString start = tr("%1 scores %2").arg(pairAt(edge), signedText(verdict.score()));
    if (verdict.outcome != Outcome::Beaten)
        return (verdict.outcome == Outcome::Chosen ? tr("%1, and merges.")
                                                   : tr("%1, and only a score above 0 can merge."))
            .arg(start);
    QStringList winners;
    for (const auto& [won, at] :
         {std::pair(verdict.beatenByLeft, edge - 1), {verdict.beatenByRight, edge + 1}}) {
        if (won)
            winners << QString("%1 (%2)").arg(pairAt(at), signedText(m_edges[at].score()));
    }
    return tr("%1, but overlaps %2, which merges instead.").arg(start, winners.join(tr(" and ")));
}

QSize ArcView::wholeSize() const
{
    return {m_starts.back(), partsTop + 4 * partHeight + 4};
}

QRectF ArcView::tokenBox(std::size_t token) const
{
    return QRect(m_starts[token] - horizontalScrollBar()->value(),
                 tokenTop - verticalScrollBar()->value(),
                 m_starts[token + 1] - m_starts[token] - tokenGap, Chip::height);
}

QRectF ArcView::cellOf(std::size_t edge, int row) const
{
    const QRectF left = tokenBox(edge);
    return {left.right() + (tokenGap - leastTokenWidth) / 2.0,
            left.top() + partsTop - tokenTop + row * partHeight, leastTokenWidth, partHeight};
}

bool ArcView::isChosen(std::size_t edge) const
{
    return edge < m_edges.size() && m_edges[edge].outcome == Outcome::Chosen;
}

void ArcView::paintToken(QPainter& painter, std::size_t token, const QColor& colour) const
{
    if (isChosen(token))
        Chip().paint(painter, tokenBox(token).united(tokenBox(token + 1)), colour, theme().accent,
                     {});
    m_tokens[token].paint(painter, tokenBox(token),
                          isChosen(token) || isChosen(token - 1) ? Qt::transparent : theme().window,
                          {}, theme().text);
}

void ArcView::paintArc(QPainter& painter, std::size_t edge) const
{
    const EdgeVerdict& verdict = m_edges[edge];
    const Theme& colours = theme();
    const double base = tokenBox(edge).top() - 3;
    const double middle = cellOf(edge, 0).center().x();
    constexpr double reach = leastTokenWidth / 2.0 - 2;
    const bool allowed = verdict.outcome != Outcome::Forbidden;
    const double top = base - (allowed ? arcHeight * (0.35 + 0.65 * verdict.marginal) : 10);
    QPainterPath arc({middle - reach, base});
    arc.cubicTo(middle - reach, base + (top - base) * 4 / 3, middle + reach,
                base + (top - base) * 4 / 3, middle + reach, base);
    if (!allowed)
        return painter.strokePath(arc, QPen(withAlpha(colours.muted, 0.6F), 1, Qt::DotLine));
    const QColor colour = isChosen(edge)                       ? colours.accent
                          : verdict.outcome == Outcome::Beaten ? colours.warning
                                                               : colours.muted;
    painter.fillPath(arc, withAlpha(colour, 0.16F * verdict.marginal));
    painter.strokePath(arc, QPen(withAlpha(colour, 0.45F + 0.55F * verdict.marginal),
                                 1 + 3 * verdict.marginal, Qt::SolidLine, Qt::RoundCap));
    const QRectF label(middle - reach, top - 38, 2 * reach, 18);
    drawWords(painter, label, signedText(verdict.score()), colour, 14,
              isChosen(edge) ? QFont::DemiBold : QFont::Normal);
    drawWords(painter, label.translated(0, 15),
              QString("%1%").arg(100 * verdict.marginal, 0, 'f', 0), colours.muted, 11);
}

void ArcView::paintParts(QPainter& painter, std::size_t edge) const
{
    const EdgeVerdict& verdict = m_edges[edge];
    const Theme& colours = theme();
    const std::array parts{verdict.hashed, verdict.language, verdict.lowRank};
    for (int row = 0; row < std::ssize(parts) && verdict.outcome != Outcome::Forbidden; ++row) {
        const QRectF cell = cellOf(edge, row);
        const QRectF track(cell.left() + 6, cell.bottom() - 7, cell.width() - 12, 3);
        painter.fillRect(track, colours.window);
        painter.fillRect(QRectF(track.center().x(), track.top(),
                                track.width() / 2 * parts[row] / m_largestPart, 3)
                             .normalized(),
                         colours.seriesColour(parts[row] < 0 ? 1 : 0));
        drawWords(painter, cell.adjusted(0, 0, 0, -7), signedText(parts[row]), colours.text, 11);
    }
    const QString beaten =
        (verdict.beatenByLeft ? "← " : "") + tr("beaten") + (verdict.beatenByRight ? " →" : "");
    const QStringList words{tr("forbidden"), tr("not merged"), beaten, tr("merged")};
    const std::array inks{withAlpha(colours.muted, 0.7F), colours.muted, colours.warning,
                          colours.accent};
    const auto outcome = static_cast<int>(verdict.outcome);
    drawWords(painter, cellOf(edge, 3).adjusted(-4, 0, 4, 0), words[outcome], inks[outcome], 11,
              verdict.outcome >= Outcome::Beaten ? QFont::DemiBold : QFont::Normal);
}

void ArcView::paintLegend(QPainter& painter) const
{
    painter.fillRect(0, 0, legendWidth - 6, wholeSize().height(), theme().surface);
    const auto draw = [&](int top, const QString& text) {
        drawWords(painter, QRectF(10, top - verticalScrollBar()->value(), legendWidth - 16, 18),
                  text, theme().muted, 11, QFont::Normal, Qt::AlignLeft | Qt::AlignVCenter);
    };
    draw(tokenTop - arcHeight - 24, tr("score"));
    draw(tokenTop - arcHeight - 9, tr("marginal"));
    draw(tokenTop + 10, tr("tokens"));
    const QStringList rows{tr("hashed"), tr("language"), tr("low-rank"), tr("outcome")};
    for (int row = 0; row < rows.size(); ++row)
        draw(partsTop + row * partHeight + (row == 3 ? 3 : 0), rows[row]);
}

void ArcView::paintDiagram(QPainter& painter, QSize area) const
{
    for (std::size_t token = 0; token < m_tokens.size(); ++token) {
        if (tokenBox(std::min(token + 1, m_tokens.size() - 1)).right() < 0 ||
            tokenBox(token).left() > area.width())
            continue;
        paintToken(painter, token, withAlpha(theme().accent, 0.2F));
        if (token < m_edges.size()) {
            paintArc(painter, token);
            paintParts(painter, token);
        }
    }
    paintLegend(painter);
}

bool ArcView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QString text;
    for (std::size_t edge = 0; edge < m_edges.size(); ++edge) {
        if (std::abs(cellOf(edge, 0).center().x() - help->x()) <= leastTokenWidth / 2.0)
            text = plainTooltip(verdictOf(edge));
    }
    QToolTip::showText(help->globalPos(), text, viewport());
    return true;
}

} // namespace lathe

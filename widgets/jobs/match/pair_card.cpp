#include "widgets/jobs/match/pair_card.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "widgets/jobs/match/text_differences.h"

#include <QEvent>

namespace lathe {
namespace {

QString inColour(const QString& html, const QColor& colour)
{
    return "<span style='color:" + colour.name() + "'>" + html + "</span>";
}

QString markedCell(const std::string& own, const std::string& other)
{
    constexpr qsizetype longest = 1500;
    const QString text = fromStd(own).trimmed();
    if (text.isEmpty())
        return inColour("<i>" + PairCard::tr("empty") + "</i>", theme().muted);
    const QString otherText = fromStd(other).left(longest).trimmed();
    QColor tint = theme().warning;
    tint.setAlpha(theme().isDark ? 90 : 60);
    QString html;
    for (const auto& [stretch, differs] : markDifferences(text.left(longest), otherText))
        html += differs && !otherText.isEmpty()
                    ? "<b style='background:" + tint.name(QColor::HexArgb) + "'>" +
                          stretch.toHtmlEscaped() + "</b>"
                    : stretch.toHtmlEscaped();
    return html + (text.size() > longest ? "…" : "");
}

QString weightCell(double weight)
{
    const QColor colour = std::abs(weight) < 0.05 ? theme().muted
                          : weight > 0            ? theme().good
                                                  : theme().bad;
    return "<td align=right>" + inColour(QString::asprintf("%+.1f", weight), colour) + "</td>";
}

} // namespace

PairCard::PairCard(Evidence evidence, const char* objectName) : m_evidence(evidence)
{
    setObjectName(objectName);
    setAccessibleName(tr("The two records"));
    setOpenLinks(false);
}

void PairCard::showPair(std::optional<ExplainedPair> pair)
{
    m_pair = std::move(pair);
    render();
}

void PairCard::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        render();
}

QString PairCard::evidenceRows() const
{
    const auto row = [](const QString& title, double weight) {
        return "<tr><td colspan=3>" + inColour(title, theme().muted) + "</td>" +
               weightCell(weight) + "</tr>";
    };
    QString html = row(tr("Any two records, before comparing them"), m_pair->prior);
    for (const auto& [title, weight] : {std::pair(tr("Their other candidates"), m_pair->context),
                                        std::pair(tr("Learned from the labels"), m_pair->learned),
                                        std::pair(tr("The cross-encoder"), m_pair->encoder)}) {
        if (std::abs(weight) >= 0.05)
            html += row(title, weight);
    }
    return html;
}

void PairCard::render()
{
    if (!m_pair)
        return clear();
    const bool explains = m_evidence == Evidence::Shown;
    const auto heading = [](const std::string& id) {
        return "<td width=38%>" + inColour(fromStd(id).left(60).toHtmlEscaped(), theme().muted) +
               "</td>";
    };
    QString html;
    if (explains) {
        const QString verdict = m_pair->isMatch ? tr("Match") : tr("No match");
        html = "<b>" + inColour(verdict, m_pair->isMatch ? theme().good : theme().bad) + "</b> · " +
               (m_pair->isDecidedByLabel ? tr("decided by the labels")
                                         : tr("score %1").arg(m_pair->score, 0, 'f', 3));
    }
    html += QString("<table width=100% cellspacing=0 cellpadding=%1><tr><td></td>")
                .arg(explains ? 3 : 7) +
            heading(m_pair->leftId) + heading(m_pair->rightId) +
            (explains ? "<td align=right>" + inColour(tr("Log-odds"), theme().muted) + "</td></tr>"
                      : "</tr>");
    bool isShaded = false;
    for (const auto& [name, left, right, weight] : m_pair->fields) {
        isShaded = !isShaded;
        html += (isShaded ? "<tr bgcolor='" + theme().window.name() + "'><td>" : "<tr><td>") +
                inColour(fromStd(name).left(40).toHtmlEscaped(), theme().muted) + "</td><td>" +
                markedCell(left, right) + "</td><td>" + markedCell(right, left) + "</td>" +
                (explains ? weightCell(weight) : "") + "</tr>";
    }
    setHtml(html + (explains ? evidenceRows() : "") + "</table>");
}

} // namespace lathe

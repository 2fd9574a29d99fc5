#include "widgets/common/token_style.h"

#include "text/unicode.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"

#include <QApplication>
#include <QPainter>

#include <cmath>

namespace lathe {
namespace {

QFont chipFont(int pixels)
{
    QFont font = QApplication::font();
    font.setPixelSize(pixels);
    return font;
}

constexpr int chipTextPixels = 15;
constexpr int chipDetailPixels = 10;

QString visibleSymbol(char32_t code)
{
    switch (code) {
    case ' ':
        return "␣";
    case '\n':
        return "↵";
    case '\t':
        return "⇥";
    case U'\u3000':
        return "□";
    default:
        break;
    }
    if (isMark(code))
        return QString::fromUcs4(&code, 1);
    const bool invisible = !isBaseCharacter(code) && code != 0xFFFD &&
                           QChar::category(code) != QChar::Other_NotAssigned;
    return invisible ? QString("‹U+%1›").arg(static_cast<uint>(code), 4, 16, QChar('0')).toUpper()
                     : QString::fromUcs4(&code, 1);
}

} // namespace

QString visibleText(std::string_view bytes)
{
    QString text;
    forEachCharacter(bytes, [&](Character character) {
        if (character.code == 0xFFFD && character.bytes.size() == 1)
            text += QString("‹%1›").arg(static_cast<uchar>(character.bytes[0]), 2, 16).toUpper();
        else
            text += (text.isEmpty() && isMark(character.code) ? "◌" : "") +
                    visibleSymbol(character.code);
    });
    return text.replace("›‹", " ");
}

QString tokenTooltip(const VocabularyEntry& entry, ModelKind kind)
{
    QString text = QObject::tr("%1\nid %2").arg(fromStd(entry.piece), QString::number(entry.id));
    if (!std::isnan(entry.score))
        text += "\n" + (kind == ModelKind::Bpe
                            ? QObject::tr("merge rank %1").arg(entry.score, 0, 'f', 0)
                            : QObject::tr("log probability %1").arg(entry.score, 0, 'f', 3));
    return plainTooltip(text);
}

QColor tokenColour(std::size_t index)
{
    constexpr std::array<QRgb, 5> colours{0x56B4E9, 0xE69F00, 0x009E73, 0xCC79A7, 0xD8C820};
    QColor colour(colours[index % colours.size()]);
    colour.setAlpha(theme().isDark ? 92 : 72);
    return colour;
}

int Chip::width() const
{
    return 12 + std::max(QFontMetrics(chipFont(chipTextPixels)).horizontalAdvance(text),
                         QFontMetrics(chipFont(chipDetailPixels)).horizontalAdvance(detail) - 4);
}

void Chip::paint(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline,
                 const QColor& ink) const
{
    painter.setBrush(fill);
    painter.setPen(outline.isValid() ? QPen(outline, outline == theme().border ? 1 : 1.8)
                                     : Qt::NoPen);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    constexpr int flags = Qt::AlignCenter | Qt::TextSingleLine;
    const double below = detail.isEmpty() ? 0 : 13;
    painter.setPen(ink);
    painter.setFont(chipFont(chipTextPixels));
    painter.drawText(
        box.adjusted(0, 0, 0, -below), flags,
        painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(box.width())));
    QColor faint = ink;
    faint.setAlphaF(0.72F * ink.alphaF());
    painter.setPen(faint);
    painter.setFont(chipFont(chipDetailPixels));
    painter.drawText(box.adjusted(0, box.height() - below - 3, 0, -2), flags, detail);
}

} // namespace lathe

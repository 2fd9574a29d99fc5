#pragma once

#include "text/inspector.h"

#include <QColor>
#include <QFont>

class QPainter;

// How tokens look, wherever they are drawn.
namespace lathe {

/// A token's text for display: white space becomes a symbol, and invalid UTF-8 hexadecimal.
QString visibleText(std::string_view bytes);

/// The token's piece, id and score, as a tooltip.
QString tokenTooltip(const VocabularyEntry& entry, ModelKind kind);

/// The colour of the token at an index. Adjacent tokens differ, also for colour-blind readers.
QColor tokenColour(std::size_t index);

/// A token as a rounded box: its text above a small detail, such as its id.
struct Chip {
    static constexpr int height = 40;

    QString text;
    QString detail;
    QString tooltip;

    /// The width in pixels that fits both the text and the detail.
    int width() const;
    /// An invalid `outline` draws none.
    void paint(QPainter& painter, const QRectF& box, const QColor& fill, const QColor& outline,
               const QColor& ink) const;
};

} // namespace lathe

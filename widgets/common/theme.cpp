#include "widgets/common/theme.h"

#include "compare/curve_swatches.h"

#include <QApplication>
#include <QFile>
#include <QFont>
#include <QPainter>
#include <QPalette>
#include <QStyle>

namespace lathe {
namespace {

Theme themeFor(bool dark)
{
    if (dark)
        return {true,     0x14171C, 0x1D2128, 0x323843, 0xE6E9EE, 0x9AA3B0,
                0x6FA8FF, 0x26354D, 0x4CC596, 0xE8B04B, 0xFF8378};
    return {false,    0xF4F5F7, 0xFFFFFF, 0xDADEE4, 0x1B2028, 0x626B78,
            0x2563C9, 0xE2ECFB, 0x0B7A55, 0x9A6200, 0xC0362C};
}

Theme& currentTheme()
{
    static Theme current = themeFor(false);
    return current;
}

QString styleSheetFor(const Theme& colours)
{
    const auto tint = [](QColor colour) {
        colour.setAlpha(34);
        return colour;
    };
    QFile file(":/style.qss");
    file.open(QIODevice::ReadOnly);
    QString sheet = QString::fromUtf8(file.readAll());
    // A name must come before its own prefix: "@badTint" is replaced before "@bad".
    const std::vector<std::pair<const char*, QColor>> names{
        {"@window", colours.window},       {"@surface", colours.surface},
        {"@border", colours.border},       {"@text", colours.text},
        {"@muted", colours.muted},         {"@accent", colours.accent},
        {"@selection", colours.selection}, {"@primary", themeFor(false).accent},
        {"@goodTint", tint(colours.good)}, {"@warningTint", tint(colours.warning)},
        {"@badTint", tint(colours.bad)},   {"@bad", colours.bad}};
    for (const auto& [name, colour] : names)
        sheet.replace(name, colour.name(QColor::HexArgb));
    return sheet;
}

} // namespace

QColor Theme::ofState(RunState state) const
{
    switch (state) {
    case RunState::Queued:
    case RunState::Running:
        return accent;
    case RunState::Stopping:
    case RunState::Stopped:
        return warning;
    case RunState::Finished:
        return good;
    case RunState::Imported:
        return muted;
    case RunState::Failed:
    case RunState::Crashed:
    case RunState::Unreadable:
        break;
    }
    return bad;
}

QColor Theme::seriesColour(std::size_t place) const
{
    const QColor colour(paletteColour(static_cast<std::int64_t>(place)));
    return isDark ? colour.lighter(125) : colour.darker(colour.value() > 220 ? 118 : 100);
}

const Theme& theme()
{
    return currentTheme();
}

void applyTheme(bool dark)
{
    const Theme& colours = currentTheme() = themeFor(dark);
    QPalette palette(colours.surface, colours.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::HighlightedText, QPalette::ToolTipText}) {
        palette.setColor(role, colours.text);
        palette.setColor(QPalette::Disabled, role, colours.muted);
    }
    palette.setColor(QPalette::Base, colours.surface);
    palette.setColor(QPalette::AlternateBase, colours.window);
    palette.setColor(QPalette::Highlight, colours.selection);
    palette.setColor(QPalette::PlaceholderText, colours.muted);
    qApp->setStyleSheet({}); // a style sheet pins the palette that was there when it was set
    QApplication::setStyle("Fusion");
    QApplication::setPalette(palette);
    QFont font({"Noto Sans", "Noto Sans CJK JP", QApplication::font().family()});
    font.setPixelSize(13);
    QApplication::setFont(font);
    qApp->setStyleSheet(styleSheetFor(colours));
}

QIcon iconNamed(const QString& name)
{
    return QIcon(":/icons/" + name + ".svg");
}

PaperColours::PaperColours() : m_window(std::exchange(currentTheme(), themeFor(false))) {}

PaperColours::~PaperColours()
{
    currentTheme() = m_window;
}

QColor PaperColours::of(const QColor& series) const
{
    for (int place = 0; place < seriesColours; ++place) {
        if (m_window.seriesColour(place) == series)
            return theme().seriesColour(place);
    }
    return series;
}

Qt::PenStyle dashesOf(int style)
{
    return std::array{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine}.at(style %
                                                                                    curveStyles);
}

QPainterPath markerOf(int style)
{
    const std::array<QPolygonF, curveStyles> corners{
        QPolygonF(), QPolygonF({{-3, -3}, {3, -3}, {3, 3}, {-3, 3}}),
        QPolygonF({{0, -4}, {4, 3}, {-4, 3}}),
        QPolygonF({{0, -4.4}, {3.6, 0}, {0, 4.4}, {-3.6, 0}})};
    QPainterPath path;
    if (style % curveStyles == 0)
        path.addEllipse(QPointF(), 3.4, 3.4);
    else
        path.addPolygon(corners.at(style % curveStyles));
    path.closeSubpath();
    return path;
}

QPixmap dotOf(const QColor& colour, int style)
{
    QPixmap dot(20, 20);
    dot.setDevicePixelRatio(2);
    dot.fill(Qt::transparent);
    QPainter painter(&dot);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.setBrush(colour);
    painter.drawPath(markerOf(style).translated(5, 5));
    return dot;
}

} // namespace lathe

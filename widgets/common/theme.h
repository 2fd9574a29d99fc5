#pragma once

#include "runs/run_folder.h"

#include <QColor>
#include <QIcon>
#include <QPainterPath>

namespace lathe {

/// The colours of the light or the dark theme.
struct Theme {
    bool isDark = false;
    QColor window;
    QColor surface;
    QColor border;
    QColor text;
    QColor muted;
    QColor accent;
    QColor selection;
    QColor good;
    QColor warning;
    QColor bad;

    QColor ofState(RunState state) const;
    /// The series colour at that index of the colour-blind-safe palette: blue, orange, green...
    QColor seriesColour(std::size_t place) const;
};

const Theme& theme();
/// Restyles the application. Widgets that paint themselves get a PaletteChange event.
void applyTheme(bool dark);

QIcon iconNamed(const QString& name);
/// While one exists, theme() is the light one, for pictures that go on paper. Widgets are not
/// restyled.
class PaperColours {
public:
    PaperColours();
    ~PaperColours();
    PaperColours(const PaperColours&) = delete;
    PaperColours& operator=(const PaperColours&) = delete;

    /// The light theme's form of a series colour of the window.
    QColor of(const QColor& series) const;

private:
    Theme m_window;
};

/// The dash pattern of one of the curveStyles.
Qt::PenStyle dashesOf(int style);
/// A disc, a square, a triangle or a diamond of about 7 pixels, around the origin.
QPainterPath markerOf(int style);
/// A small marker, to put before a run's name.
QPixmap dotOf(const QColor& colour, int style = 0);

} // namespace lathe

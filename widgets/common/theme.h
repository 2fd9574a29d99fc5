#pragma once

#include "runs/run_folder.h"

#include <QColor>
#include <QIcon>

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
/// A small coloured dot, to put before a run's name.
QPixmap dotOf(const QColor& colour, bool hollow = false);

} // namespace lathe

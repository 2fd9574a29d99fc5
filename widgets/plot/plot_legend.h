#pragma once

#include "widgets/plot/plot_data.h"

#include <QPainter>

namespace lathe {

/// The legend below an exported plot: a sample of each curve and its name, in as many columns as
/// fit.
class PlotLegend {
public:
    /// `curves` must outlive it.
    PlotLegend(const std::vector<Curve>& curves, const QFont& font, int width);

    int height() const;
    void paint(QPainter& painter) const;

private:
    const std::vector<Curve>& m_curves;
    QFont m_font;
    int m_columnWidth = 0;
    int m_columns = 1;
};

} // namespace lathe

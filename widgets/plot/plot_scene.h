#pragma once

#include "widgets/plot/plot_data.h"

#include <QImage>

#include <array>

namespace lathe {

/// A plot's curves downsampled for one viewport, to a few points per pixel column.
struct PlotScene {
    struct Line {
        QColor colour;
        int dash = 0;
        bool isRaw = false;   ///< not smoothed
        bool isFaint = false; ///< a raw line behind its smoothed one
        QVector<double> xs;
        QVector<double> ys; ///< NaN is a gap
    };
    struct Band {
        QColor colour;
        QVector<double> xs;
        QVector<double> lows;
        QVector<double> highs;
    };
    /// A marker for values that cannot be plotted: NaN, infinity, or <= 0 on a log scale.
    struct OffScale {
        double x = 0;
        bool isBelow = false;
    };

    std::vector<Line> lines; ///< the faint ones first
    std::vector<Band> bands;
    std::vector<OffScale> offScale;
    std::array<double, 2> reach{HUGE_VAL, -HUGE_VAL}; ///< the min and max y that are drawn
};

/// A curve's smoothers: for its line, and for the lower and upper edges of its band.
using CurveSmoothers = std::array<Smoother, 3>;

/// Downsamples the curves for `view`. `smoothers` has one entry per curve, or is empty.
PlotScene sceneOf(const PlotData& data, const std::vector<CurveSmoothers>& smoothers,
                  const Viewport& view);

/// Paints bands and lines a pixel wide, column by column. For dense curves that is some fifty times
/// as fast as QPainter. The image is transposed: its rows are the plot's columns.
QImage rasterOf(const PlotScene& scene, QSize size, AxisRange x, AxisRange y, bool logarithmic,
                const QColor& surface);

} // namespace lathe

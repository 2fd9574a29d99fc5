#pragma once

#include <QColor>
#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace lathe {

/// A line of a plot, by rising x.
struct Curve {
    QString name;
    QColor colour;
    std::vector<double> x;
    std::vector<double> y;
};

/// A place on the x axis where something happened.
struct PlotMark {
    enum class Kind { Checkpoint, Resume };

    double x = 0;
    Kind kind = Kind::Checkpoint;
};

/// All that a plot shows.
struct PlotData {
    QString xName;
    std::vector<Curve> curves;
    std::vector<PlotMark> marks;
    std::optional<std::pair<double, double>> highlight; ///< a point to ring
    double smoothing = 0;
    bool logarithmic = false;
    bool wholeX = false;     ///< whether x counts something
    bool unitSquare = false; ///< both axes from 0 to 1
    bool bars = false;       ///< a histogram: each point is the middle of a bar

    /// Every point, unsmoothed, as curve,x,y.
    std::string toCsv() const;
};

/// The ends of an axis.
struct AxisRange {
    double lower = 0;
    double upper = 1;
};

/// Whether an axis has a place for the value.
bool isDrawable(double value, bool logarithmic);
/// A range that shows each drawable value with a margin, also when there is one or none.
AxisRange rangeAround(std::span<const double> values, bool logarithmic, double margin);

} // namespace lathe

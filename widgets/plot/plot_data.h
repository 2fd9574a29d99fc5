#pragma once

#include "base/progress.h"
#include "stats/curves.h"

#include <QColor>
#include <QString>

#include <optional>
#include <span>
#include <vector>

namespace lathe {

/// One line of a plot. Its points are sorted by x.
struct Curve {
    QString name;
    QColor colour;
    SharedList<double> x;
    IndexedValues y;
    IndexedValues least; ///< with `most`, the min-max band; empty for no band
    IndexedValues most;
    int dash = 0; ///< line style, to tell apart curves of one colour
    XMapping toAxis;
    /// Set if the curve holds only those points of a long one that its view needs. It blocks while
    /// it fetches all of them, and gives a curve that has only `x` and `y`.
    std::function<Curve(const Progress&)> fetchAll;
    /// The smoothed line and band of such a curve, which its own points could not give.
    std::shared_ptr<const Curve> smoothed;

    bool isThinned() const { return fetchAll != nullptr; }
    double onAxis(double stored) const { return toAxis ? toAxis(stored) : stored; }
    /// Compares without reading the points, so equal curves may compare unequal.
    bool operator==(const Curve& other) const
    {
        return name == other.name && colour == other.colour && dash == other.dash &&
               y.size() == other.y.size() && y.extends(other.y);
    }
};

/// An event marked on the x axis.
struct PlotMark {
    enum class Kind { Checkpoint, Resume, Threshold };

    double x = 0;
    Kind kind = Kind::Checkpoint;

    bool operator==(const PlotMark&) const = default;
};

/// All that a plot shows.
struct PlotData {
    QString xName;
    std::vector<Curve> curves;
    std::vector<PlotMark> marks;
    std::optional<std::pair<double, double>> highlight; ///< a point to circle
    double smoothing = 0;
    bool logarithmic = false;
    bool integerX = false;   ///< whether x is an integer count, such as steps
    bool unitSquare = false; ///< both axes from 0 to 1
    bool bars = false;       ///< a histogram: each point is the middle of a bar

    /// Every point, unsmoothed, as CSV rows of curve name, x and value. It fetches those that
    /// thinned curves lack.
    std::string toCsv(const Progress& progress = {}) const;
    bool operator==(const PlotData&) const = default;
};

/// The ends of an axis.
struct AxisRange {
    double lower = 0;
    double upper = 1;
};

inline constexpr AxisRange unitRange{-0.02, 1.02};

/// Whether the value can be plotted: finite, and positive on a log scale.
bool isDrawable(double value, bool logarithmic);
/// An axis range that covers every drawable value with a margin, even for one value or none.
AxisRange rangeAround(std::span<const double> values, bool logarithmic, double margin);

} // namespace lathe

#pragma once

#include "stats/indexed_values.h"

#include <functional>

namespace lathe {

/// TensorBoard's debiased moving average, for a weight in [0, 1). A value that is not finite
/// passes through and is not counted.
class Smoother {
public:
    /// Smooths `values`. If they have only grown since the last call and the weight is the same, it
    /// processes just the new ones.
    void update(const IndexedValues& values, double weight);
    /// How many values update() would work on.
    std::size_t workFor(const IndexedValues& values, double weight) const;

    const IndexedValues& smoothed() const { return m_smoothed; }

private:
    IndexedValues m_source;
    IndexedValues m_smoothed;
    double m_weight = 0;
    double m_mean = 0;
    double m_bias = 1;
};

/// The points of a curve that fall into one column of pixels.
struct Bucket {
    double x = 0; ///< of the bucket's first point
    Extent extent;
};

/// The part of the x axis that is in view.
struct Viewport {
    double from = 0;
    double to = 1;
    int columns = 1;
};

/// Maps a stored x to the plot's x axis. It must be non-decreasing; an empty one is the identity.
using XMapping = std::function<double(double)>;

/// Downsamples a curve for drawing: at most one bucket for each pixel column, and a neighbour
/// beyond each edge. No value is left out, so a spike shows at every zoom, within a pixel of its
/// place. `x` must be ascending.
std::vector<Bucket> thinned(const SharedList<double>& x, const XMapping& mapping,
                            const IndexedValues& y, const Viewport& view);

/// The mean and the range of several curves.
struct Band {
    SharedList<double> x;
    IndexedValues mean;
    IndexedValues least;
    IndexedValues most;
};

/// The band of the curves, at every x that any of them has. Each curve is interpolated linearly,
/// and counts only from its first point to its last.
Band bandOf(const std::vector<std::pair<SharedList<double>, IndexedValues>>& curves);

} // namespace lathe

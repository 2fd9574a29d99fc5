#pragma once

#include "stats/indexed_values.h"

#include <optional>

namespace lathe {

/// The points of one metric. Several may share a step, but none repeats the one before it.
struct Series {
    /// The points in the order in which they were logged, for a series whose steps went back.
    struct LogOrder {
        SharedList<double> steps;
        SharedList<double> highestSteps; ///< the running maximum of `steps`
        IndexedValues values;
        std::size_t sorted = 0; ///< how many of these points sortByStep() has merged in
    };

    SharedList<double> steps; ///< in ascending order
    /// Elapsed seconds, without pauses, for each of valuesByTime(). Empty if the log has no times.
    SharedList<double> times;
    IndexedValues values; ///< one for each of `steps`
    std::optional<LogOrder> logOrder;
    double lastWallTime = 0; ///< seconds since 1970; tells which launch logged the last point

    const IndexedValues& valuesByTime() const { return logOrder ? logOrder->values : values; }

    /// Once a step has gone back, `steps` and `values` lack the new points until sortByStep().
    void add(double step, std::optional<double> time, double value);
    void sortByStep();
    /// Removes the points at `step` and beyond.
    void dropFrom(double step);
};

} // namespace lathe

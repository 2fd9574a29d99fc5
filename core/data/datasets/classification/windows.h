#pragma once

#include "data/datasets/classification/example_set.h"

namespace lathe {

/// How a long table, with one row for each moment, becomes sequences.
struct WindowCut {
    std::int64_t rows = 0;   ///< rows per window; 0 takes each group whole
    std::int64_t stride = 0; ///< rows from the start of one window to that of the next
    double maxGap = 0;       ///< no window spans a longer gap in time; 0 is off
};

/// The median of the positive time steps within groups, or 0 if there are none.
double typicalTimeStep(const ExampleSet& rows);

/// The number of rows that repeat the time of an earlier row in their group.
std::int64_t repeatedTimes(const ExampleSet& rows);

/// When many rows share a time, finds the channels that could identify each row's source, such as a
/// sensor: those with a few integers or categories, none occurring twice at one time.
std::vector<std::size_t> channelsOfSources(const ExampleSet& rows);

/// The label of a row that has none, and of a window with only such rows.
inline constexpr std::int32_t noLabel = INT32_MAX;

/// Sorts the rows by group and time, and cuts them into windows. A window gets its most common
/// class, and the later one on a tie. Labels do not move the cuts, so an unlabelled file is cut the
/// same.
ExampleSet cutWindows(const ExampleSet& rows, const WindowCut& cut);

} // namespace lathe

#pragma once

#include "scheduler/run_summary.h"

namespace lathe {

/// Curves of one colour differ in their style, from 0: each has a dash pattern and a marker.
inline constexpr int curveStyles = 4;
/// How many colours paletteColour() has.
inline constexpr int seriesColours = 6;

/// A curve's index for paletteColour(), and its style.
using CurveSwatch = std::pair<std::int64_t, int>;

/// A swatch for each group of runs. No two are the same, unless there are more groups than
/// swatches. A group keeps its first run's own colour while that has a style left.
std::vector<CurveSwatch> swatchesOf(std::span<const RunSummary> runs,
                                    const std::vector<std::vector<std::size_t>>& groups);

/// The marker of a style as a character: a disc, a square, a triangle or a diamond.
const char* markerText(int style);

} // namespace lathe

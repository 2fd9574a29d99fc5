#pragma once

#include "compare/comparison.h"
#include "compare/curve_swatches.h"

namespace lathe {

/// Escapes text for HTML content or an attribute's value, so that it is never read as markup.
std::string escapedHtml(std::string_view text);

/// A curve's marker in its colour, to put before its name.
std::string htmlMarker(CurveSwatch swatch);

/// An inline SVG of one metric, unsmoothed. Each of `groups` is one line, with a band if it has
/// several runs.
std::string svgPlot(const std::string& metric, std::span<const ComparedRun> runs,
                    const std::vector<std::vector<std::size_t>>& groups,
                    std::span<const CurveSwatch> swatches);

} // namespace lathe

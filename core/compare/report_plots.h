#pragma once

#include "compare/comparison.h"

namespace lathe {

/// Escapes text for HTML content or an attribute's value, so that it is never read as markup.
std::string escapedHtml(std::string_view text);

/// The run's colour for CSS, such as "#0072b2".
std::string htmlColourOf(const RunSummary& run);

/// An inline SVG of one metric, unsmoothed. Each of `groups` is one line, with a band if it has
/// several runs.
std::string svgPlot(const std::string& metric, std::span<const ComparedRun> runs,
                    const std::vector<std::vector<std::size_t>>& groups);

} // namespace lathe

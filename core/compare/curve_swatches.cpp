#include "compare/curve_swatches.h"

#include <algorithm>
#include <array>

namespace lathe {

std::vector<CurveSwatch> swatchesOf(std::span<const RunSummary> runs,
                                    const std::vector<std::vector<std::size_t>>& groups)
{
    std::vector<CurveSwatch> swatches;
    std::array<int, seriesColours> uses{};
    for (const std::vector<std::size_t>& group : groups) {
        auto& [colour, style] = swatches.emplace_back(runs[group.front()].labels.colour, 0);
        if (groups.size() > uses.size() * curveStyles)
            continue;
        if (uses.at(static_cast<std::size_t>(colour) % uses.size()) == curveStyles)
            colour = std::ranges::min_element(uses) - uses.begin();
        style = uses.at(static_cast<std::size_t>(colour) % uses.size())++;
    }
    return swatches;
}

const char* markerText(int style)
{
    return std::array{"●", "■", "▲", "◆"}.at(style % curveStyles);
}

} // namespace lathe

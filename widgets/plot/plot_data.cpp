#include "widgets/plot/plot_data.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <cmath>

namespace lathe {

std::string PlotData::toCsv(const Progress& progress) const
{
    std::string csv = "curve," + csvText(xName.toStdString()) + ",value\n";
    for (const Curve& curve : curves) {
        const std::string name = csvText(curve.name.toStdString()) + ",";
        const Curve all = curve.isThinned() ? curve.fetchAll(progress) : curve;
        for (std::size_t i = 0; i < all.x.size(); ++i)
            csv += name +
                   (integerX ? formatFixed(curve.onAxis(all.x[i]), 0) : formatNumber(all.x[i])) +
                   "," + formatNumber(all.y[i]) + "\n";
    }
    return csv;
}

bool isDrawable(double value, bool logarithmic)
{
    return std::isfinite(value) && (!logarithmic || value > 0);
}

AxisRange rangeAround(std::span<const double> values, bool logarithmic, double margin)
{
    double lowest = HUGE_VAL;
    double highest = -HUGE_VAL;
    for (const double value : values) {
        if (!isDrawable(value, logarithmic))
            continue;
        lowest = std::min(lowest, logarithmic ? std::log10(value) : value);
        highest = std::max(highest, logarithmic ? std::log10(value) : value);
    }
    if (lowest > highest)
        return {logarithmic ? 0.1 : 0, 1};
    const double alone = logarithmic || lowest == 0 ? 0.5 : std::abs(lowest) * 0.05;
    const double pad = highest > lowest ? (highest - lowest) * margin : alone;
    if (logarithmic)
        return {std::pow(10, lowest - pad), std::pow(10, highest + pad)};
    return {lowest - pad, highest + pad};
}

} // namespace lathe

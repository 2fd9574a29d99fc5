#include "compare/report_plots.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "compare/run_fields.h"

#include <cmath>

namespace lathe {
namespace {

constexpr int svgWidth = 400;
constexpr int svgHeight = 190;

struct SvgCurve {
    std::string title;
    CurveSwatch swatch;
    Band band;
    bool isGroup = false;
};

/// For CSS, such as "#0072b2".
std::string htmlColourOf(CurveSwatch swatch)
{
    std::string text = "#";
    for (int shift = 20; shift >= 0; shift -= 4)
        text += "0123456789abcdef"[(paletteColour(swatch.first) >> shift) & 15];
    return text;
}

/// Maps steps and values to the SVG's coordinates.
struct SvgScale {
    Viewport view{HUGE_VAL, -HUGE_VAL, svgWidth};
    double least = HUGE_VAL;
    double most = -HUGE_VAL;

    explicit SvgScale(const std::vector<SvgCurve>& curves)
    {
        for (const SvgCurve& curve : curves) {
            view.from = std::min(view.from, curve.band.x.front());
            view.to = std::max(view.to, curve.band.x.back());
            if (const std::size_t at = curve.band.least.placeOfExtreme(true);
                at < curve.band.least.size())
                least = std::min(least, curve.band.least[at]);
            if (const std::size_t at = curve.band.most.placeOfExtreme(false);
                at < curve.band.most.size())
                most = std::max(most, curve.band.most[at]);
        }
        view.to += view.to > view.from ? 0 : 1;
        if (least > most)
            least = most = 0;
        most += most > least ? 0 : std::max(1.0, std::abs(least));
    }

    std::string xOf(double x) const
    {
        return formatFixed((x - view.from) / (view.to - view.from) * svgWidth, 1);
    }
    std::string pointAt(double x, double y) const
    {
        return xOf(x) + "," +
               formatFixed((most / 2 - y / 2) / (most / 2 - least / 2) * svgHeight, 1) + " ";
    }
};

std::string svgBand(const SvgCurve& curve, const SvgScale& scale)
{
    std::string points;
    for (const Bucket& bucket : thinned(curve.band.x, {}, curve.band.most, scale.view))
        points += bucket.extent.hasFinite() ? scale.pointAt(bucket.x, bucket.extent.most) : "";
    const std::vector<Bucket> lower = thinned(curve.band.x, {}, curve.band.least, scale.view);
    for (auto bucket = lower.rbegin(); bucket != lower.rend(); ++bucket)
        points += bucket->extent.hasFinite() ? scale.pointAt(bucket->x, bucket->extent.least) : "";
    return "<polygon opacity='.2' fill='" + htmlColourOf(curve.swatch) + "' points='" + points +
           "'/>";
}

std::string svgLine(const SvgCurve& curve, const SvgScale& scale)
{
    std::string path;
    std::string marks;
    std::string last;
    bool joins = false;
    for (const auto& [x, extent] : thinned(curve.band.x, {}, curve.band.mean, scale.view)) {
        if (extent.hasTooHigh || extent.hasTooLow)
            marks += "<rect fill='#c22' width='4' height='4' y='-2' x='" + scale.xOf(x) +
                     "'><title>not finite</title></rect>";
        if (extent.hasFinite())
            path +=
                (joins ? "L" : "M") + scale.pointAt(x, extent.most) +
                (joins && extent.least == extent.most ? "" : "L" + scale.pointAt(x, extent.least));
        joins = extent.hasFinite();
        last = joins ? scale.pointAt(x, extent.least) : last;
    }
    const std::string colour = htmlColourOf(curve.swatch);
    const std::string title = "<title>" + escapedHtml(curve.title) + "</title>";
    if (!last.empty())
        marks += "<text class='marker' style='fill:" + colour + "' transform='translate(" + last +
                 ")'>" + title + markerText(curve.swatch.second) + "</text>";
    return "<path fill='none' stroke-linecap='round' stroke-width='1.3' stroke='" + colour +
           "' stroke-dasharray='" +
           std::array{"none", "5 4", "0.5 3", "5 3 0.5 3"}.at(curve.swatch.second) + "' d='" +
           path + "'>" + title + "</path>" + marks;
}

std::string svgAxes(const SvgScale& scale)
{
    std::string axes;
    for (int part = 0; part <= 2; ++part) {
        const std::string y = std::to_string(svgHeight * part / 2);
        const double step = std::lerp(scale.view.from, scale.view.to, part / 2.0);
        axes.append("<path stroke='#8884' d='M0," + y)
            .append("H" + std::to_string(svgWidth) +
                    "'/><text text-anchor='end' x='-6' dy='4' y='" + y);
        axes += "'>" + fieldText(std::lerp(scale.most, scale.least, part / 2.0)) +
                "</text><text text-anchor='middle' y='" + std::to_string(svgHeight + 18) + "' x='" +
                scale.xOf(step) + "'>" + (part == 0 ? "step " : "") + fieldText(step) + "</text>";
    }
    return axes;
}

} // namespace

std::string escapedHtml(std::string_view text)
{
    std::string escaped(text);
    for (const auto& [character, entity] :
         {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"'", "&#39;"}})
        escaped = replaced(escaped, character, entity);
    return escaped;
}

std::string htmlMarker(CurveSwatch swatch)
{
    return "<span style='color:" + htmlColourOf(swatch) + "'>" + markerText(swatch.second) +
           "</span>";
}

std::string svgPlot(const std::string& metric, std::span<const ComparedRun> runs,
                    const std::vector<std::vector<std::size_t>>& groups,
                    std::span<const CurveSwatch> swatches)
{
    std::vector<SvgCurve> curves;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (const auto band = bandOfGroup(metric, runs, groups[i]))
            curves.push_back({runs[groups[i].front()].run.labels.name, swatches[i], *band,
                              groups[i].size() > 1});
    }
    const SvgScale scale(curves);
    std::string svg = "<svg role='img' aria-label='" + escapedHtml(metric) + "' viewBox='-64 -10 " +
                      std::to_string(svgWidth + 94) + " " + std::to_string(svgHeight + 36) + "'>" +
                      svgAxes(scale);
    for (const SvgCurve& curve : curves)
        svg += (curve.isGroup ? svgBand(curve, scale) : "") + svgLine(curve, scale);
    return svg + "</svg>";
}

} // namespace lathe

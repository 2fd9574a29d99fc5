#include "workspace/local/curve_thinner.h"

namespace lathe {
namespace {

PointTable thinnedTable(const SharedList<double>& x, std::span<const IndexedValues> lines,
                        const CurveView& view)
{
    PointTable table(1 + lines.size());
    for (const std::size_t at : pointsToKeep(x, lines, view.columns, view.zoom)) {
        table[0].push_back(x[at]);
        for (std::size_t line = 0; line < lines.size(); ++line)
            table[line + 1].push_back(lines[line][at]);
    }
    return table;
}

} // namespace

void CurveThinner::takeLines(const Histories& histories, const CurveView& view)
{
    std::vector<std::pair<SharedList<double>, IndexedValues>> curves;
    for (const auto& history : histories) {
        const auto found = history->series().find(view.metric);
        if (found == history->series().end())
            continue;
        const Series& series = found->second;
        if (!view.isByTime)
            curves.emplace_back(series.steps, series.values);
        else if (series.times.size() == series.valuesByTime().size())
            curves.emplace_back(series.times, series.valuesByTime());
    }
    if (curves.size() == 1) {
        m_x = curves[0].first;
        m_lines = {curves[0].second};
    } else {
        const Band band = bandOf(curves);
        m_x = band.x;
        m_lines = {band.mean, band.least, band.most};
    }
    m_histories = histories;
}

ThinnedCurve CurveThinner::thin(const Histories& histories, const CurveView& view)
{
    if (histories != m_histories)
        takeLines(histories, view);
    if (m_x.empty())
        return {};
    const bool smooths = view.smoothing > 0;
    ThinnedCurve curve{
        thinnedTable(m_x, std::span(m_lines).first(smooths ? 1 : m_lines.size()), view)};
    if (smooths) {
        std::vector<IndexedValues> smoothed;
        for (std::size_t i = 0; i < m_lines.size(); ++i) {
            m_smoothers.at(i).update(m_lines[i], view.smoothing);
            smoothed.push_back(m_smoothers.at(i).smoothed());
        }
        curve.smoothed = thinnedTable(m_x, smoothed, view);
    }
    if (view.isByTime) {
        const Series& series = histories.front()->series().find(view.metric)->second;
        for (const double step : view.markedSteps)
            curve.markedTimes.push_back(
                series.times[std::lower_bound(series.steps.begin(), series.steps.end() - 1, step) -
                             series.steps.begin()]);
    }
    return curve;
}

} // namespace lathe

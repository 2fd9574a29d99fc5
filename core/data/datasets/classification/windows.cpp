#include "data/datasets/classification/windows.h"

#include "data/datasets/trained_inputs.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>
#include <set>

namespace lathe {
namespace {

std::pair<std::int32_t, double> momentOf(const LabelledExample& row)
{
    return {row.group, row.time};
}

std::vector<LabelledExample> byGroupAndTime(std::vector<LabelledExample> rows)
{
    std::ranges::stable_sort(rows, {}, momentOf);
    return rows;
}

std::int32_t commonestLabel(std::span<const LabelledExample> rows)
{
    std::map<std::int32_t, std::size_t> counts;
    std::int32_t best = rows.front().label;
    for (const LabelledExample& row : rows) {
        if (row.label == noLabel)
            continue;
        if (const std::size_t count = ++counts[row.label]; count >= counts[best])
            best = row.label;
    }
    return best;
}

/// A hash of a row's values and position: its time and group if it has a time, else its row number.
std::uint64_t frameKeyOf(const ExampleSet& rows, const LabelledExample& row)
{
    const std::array<std::uint64_t, 3> parts{
        rows.inputKey(row), std::bit_cast<std::uint64_t>(row.time),
        static_cast<std::uint64_t>(row.time != 0 ? row.group : row.row)};
    return inputKey({reinterpret_cast<const char*>(parts.data()), sizeof parts});
}

void cutRun(const ExampleSet& rows, std::span<const LabelledExample> run, const WindowCut& cut,
            ExampleSet& windows)
{
    const std::size_t length = cut.rows > 0 ? cut.rows : run.size();
    std::size_t copied = 0;
    for (std::size_t start = 0; start + length <= run.size();
         start += cut.stride > 0 ? cut.stride : length) {
        for (copied = std::max(copied, start); copied < start + length; ++copied) {
            std::ranges::copy(rows.valuesOf(run[copied]), std::back_inserter(windows.frames));
            windows.frameKeys.push_back(frameKeyOf(rows, run[copied]));
        }
        LabelledExample& window = windows.examples.emplace_back(run[start]);
        window.first = windows.frameCount() - length;
        window.length = length;
        window.label = commonestLabel(run.subspan(start, length));
    }
}

} // namespace

double typicalTimeStep(const ExampleSet& rows)
{
    const std::vector<LabelledExample> sorted = byGroupAndTime(rows.examples);
    std::vector<double> steps;
    for (std::size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].group == sorted[i - 1].group && sorted[i].time > sorted[i - 1].time)
            steps.push_back(sorted[i].time - sorted[i - 1].time);
    }
    std::ranges::sort(steps);
    return steps.empty() ? 0 : steps[steps.size() / 2];
}

std::int64_t repeatedTimes(const ExampleSet& rows)
{
    const std::vector<LabelledExample> sorted = byGroupAndTime(rows.examples);
    std::int64_t repeats = 0;
    for (std::size_t i = 1; i < sorted.size(); ++i)
        repeats += momentOf(sorted[i]) == momentOf(sorted[i - 1]) ? 1 : 0;
    return repeats;
}

std::vector<std::size_t> channelsOfSources(const ExampleSet& rows)
{
    const std::size_t times = rows.size() - static_cast<std::size_t>(repeatedTimes(rows));
    std::vector<std::size_t> channels;
    for (std::size_t channel = 0; channel < rows.width && 3 * times <= 2 * rows.size(); ++channel) {
        std::set<float> sources;
        std::set<std::pair<double, float>> moments;
        const auto isNewMoment = [&](const LabelledExample& row) {
            const float source = rows.valuesOf(row)[channel];
            if (std::trunc(source) != source)
                return false;
            sources.insert(source);
            return sources.size() * times <= 2 * rows.size() &&
                   moments.emplace(row.time, source).second;
        };
        if (std::ranges::all_of(rows.examples, isNewMoment))
            channels.push_back(channel);
    }
    return channels;
}

ExampleSet cutWindows(const ExampleSet& rows, const WindowCut& cut)
{
    const std::vector<LabelledExample> sorted = byGroupAndTime(rows.examples);
    ExampleSet windows{rows.width};
    std::size_t start = 0;
    for (std::size_t end = 1; end <= sorted.size(); ++end) {
        if (end < sorted.size() && sorted[end].group == sorted[start].group &&
            (cut.maxGap == 0 || sorted[end].time - sorted[end - 1].time <= cut.maxGap))
            continue;
        cutRun(rows, std::span(sorted).subspan(start, end - start), cut, windows);
        start = end;
    }
    return windows;
}

} // namespace lathe

#include "data/datasets/classification/window_splits.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>

namespace lathe {
namespace {

using WindowIndices = std::vector<std::size_t>;

/// For each window, whether it comes within `gap` frames of a marked one.
std::vector<bool> windowsNear(const ExampleSet& windows, const std::vector<bool>& markedFrames,
                              std::size_t gap)
{
    std::vector<std::size_t> markedBefore(markedFrames.size() + 1);
    for (std::size_t frame = 0; frame < markedFrames.size(); ++frame)
        markedBefore[frame + 1] = markedBefore[frame] + (markedFrames[frame] ? 1 : 0);
    std::vector<bool> near(windows.size());
    for (std::size_t i = 0; i < near.size(); ++i) {
        const LabelledExample& window = windows.examples[i];
        const std::size_t end = std::min(markedFrames.size(), window.first + window.length + gap);
        near[i] = markedBefore[end] > markedBefore[window.first - std::min(gap, window.first)];
    }
    return near;
}

/// The latest windows of `some` that are not `barred`: about request.fraction of them.
WindowIndices latestOf(const ExampleSet& windows, WindowIndices some, const HoldoutRequest& request,
                       const std::vector<bool>& barred)
{
    const auto all = static_cast<double>(some.size());
    const std::size_t most = some.size() - 1;
    std::erase_if(some, [&](std::size_t i) { return barred[i]; });
    const double affordable = static_cast<double>(some.size()) * request.fraction /
                              (request.fraction + request.laterFraction);
    const auto count =
        static_cast<std::size_t>(std::llround(std::min(all * request.fraction, affordable)));
    const std::size_t wanted = std::min({std::max<std::size_t>(1, count), some.size(), most});
    if (wanted == 0)
        return {};
    // A cut inside a stretch of one class would leave the rest of that stretch in training.
    const auto startsAStretch = [&](std::size_t at) {
        return at > 0 && at < some.size() &&
               windows.examples[some[at]].label != windows.examples[some[at] - 1].label;
    };
    std::size_t cut = some.size() - wanted;
    for (std::size_t away = 0; away <= wanted / 2 && !startsAStretch(cut); ++away) {
        if (startsAStretch(cut + away))
            cut += away;
        else if (away <= cut && startsAStretch(cut - away))
            cut -= away;
    }
    return {some.begin() + static_cast<std::ptrdiff_t>(cut), some.end()};
}

Holdout holdoutWithGap(const ExampleSet& windows, const WindowIndices& held)
{
    Holdout holdout{std::vector<bool>(windows.size()), {}};
    std::vector<bool> heldFrames(windows.frameCount());
    for (const std::size_t i : held) {
        const LabelledExample& window = windows.examples[i];
        holdout.held[i] = true;
        std::fill_n(heldFrames.begin() + static_cast<std::ptrdiff_t>(window.first), window.length,
                    true);
    }
    holdout.dropped = windowsNear(windows, heldFrames, windows.examples[0].length);
    for (const std::size_t i : held)
        holdout.dropped[i] = false;
    return holdout;
}

bool hasEveryClassInBothParts(const ExampleSet& windows, const Holdout& holdout,
                              std::size_t classes)
{
    std::set<std::pair<std::int32_t, bool>> found;
    for (std::size_t i = 0; i < windows.size(); ++i) {
        if (!holdout.dropped[i])
            found.emplace(windows.examples[i].label, holdout.held[i]);
    }
    return found.size() == 2 * classes;
}

Holdout latestWindows(const ExampleSet& windows, const HoldoutRequest& request,
                      const std::vector<bool>& barred)
{
    WindowIndices all(windows.size());
    std::iota(all.begin(), all.end(), 0);
    std::map<std::int32_t, WindowIndices> byClass;
    for (const std::size_t i : all)
        byClass[windows.examples[i].label].push_back(i);
    Holdout tail = holdoutWithGap(windows, latestOf(windows, all, request, barred));
    if (hasEveryClassInBothParts(windows, tail, byClass.size()))
        return tail;

    WindowIndices held;
    for (const auto& [label, own] : byClass) {
        const WindowIndices latest = latestOf(windows, own, request, barred);
        const LabelledExample& earliest = windows.examples[own[0]];
        if (!latest.empty() &&
            earliest.first + 2 * earliest.length <= windows.examples[latest[0]].first)
            held.insert(held.end(), latest.begin(), latest.end());
    }
    return holdoutWithGap(windows, held);
}

} // namespace

Holdout holdOutLatestWindows(const ExampleSet& windows, const HoldoutRequest& request,
                             const TrainedInputs& inherited)
{
    const std::vector<std::uint64_t> keys = windows.inputKeys();
    std::vector<bool> barred(keys.size());
    for (std::size_t i = 0; i < keys.size(); ++i)
        barred[i] = inherited.contains(keys[i]);
    const auto finished = [&](Holdout holdout) {
        std::vector<std::uint64_t> kept;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (!holdout.held[i] && !holdout.dropped[i])
                kept.push_back(keys[i]);
        }
        const TrainedInputs training(std::move(kept));
        for (std::size_t i = 0; i < keys.size(); ++i) {
            if (holdout.held[i] && training.contains(keys[i])) {
                holdout.held[i] = false;
                holdout.dropped[i] = true;
            }
        }
        return holdout;
    };

    // A forked run keeps the split that it would draw alone, if its ancestors did not train on it.
    Holdout own = finished(latestWindows(windows, request, std::vector<bool>(keys.size())));
    bool allowed = true;
    double left = 0;
    for (std::size_t i = 0; i < keys.size(); ++i) {
        allowed = allowed && !(own.held[i] && barred[i]);
        left += own.held[i] || own.dropped[i] || barred[i] ? 0 : 1;
    }
    if (allowed && 3 * left >= request.laterFraction * static_cast<double>(keys.size()))
        return own;
    return finished(latestWindows(windows, request, barred));
}

TrainedInputs withWindowsNear(TrainedInputs inherited, const ExampleSet& windows, std::size_t gap)
{
    std::vector<bool> trainedFrames(windows.frameKeys.size());
    for (std::size_t frame = 0; frame < trainedFrames.size(); ++frame)
        trainedFrames[frame] = inherited.contains(windows.frameKeys[frame]);
    const std::vector<bool> near = windowsNear(windows, trainedFrames, gap);
    std::vector<std::uint64_t> keys;
    for (std::size_t i = 0; i < near.size(); ++i) {
        if (near[i])
            keys.push_back(windows.inputKey(windows.examples[i]));
    }
    inherited.add(TrainedInputs(std::move(keys)));
    return inherited;
}

} // namespace lathe

#include "data/datasets/classification/window_splits.h"
#include "data/datasets/classification/windows.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

/// Builds rows whose one value is the row number, and whose class changes every `block` rows.
ExampleSet blocksOfRows(int count, int block, int classes)
{
    ExampleSet rows{1};
    for (int row = 0; row < count; ++row) {
        rows.examples.push_back({.first = rows.size(), .label = row / block % classes, .row = row});
        rows.frames.push_back(static_cast<float>(row));
    }
    return rows;
}

int anyFrom(int least, int most)
{
    return *rc::gen::resize(100, rc::gen::inRange(least, most + 1));
}

ExampleSet trainingPart(const ExampleSet& windows, const Holdout& holdout)
{
    std::vector<bool> stays(windows.size());
    for (std::size_t i = 0; i < stays.size(); ++i)
        stays[i] = !holdout.held[i] && !holdout.dropped[i];
    return windows.where(stays, true);
}

/// Whether at least `gap` rows lie between any window of one set and any of the other.
bool areApart(const ExampleSet& some, const ExampleSet& others, std::int64_t gap)
{
    for (const LabelledExample& one : some.examples) {
        for (const LabelledExample& other : others.examples) {
            if (other.row - one.row - static_cast<std::int64_t>(one.length) < gap &&
                one.row - other.row - static_cast<std::int64_t>(other.length) < gap)
                return false;
        }
    }
    return true;
}

} // namespace

RC_GTEST_PROP(WindowSplits, AWindowOfRowsLiesBetweenAnyTwoSplitsAndAncestors, ())
{
    const ExampleSet rows = blocksOfRows(600, anyFrom(5, 300), anyFrom(2, 4));
    const WindowCut cut{anyFrom(1, 12), anyFrom(2, 15)};
    const ExampleSet windows = cutWindows(rows, cut);
    const Holdout first = holdOutLatestWindows(windows, {0.2, 0, 0.1}, {});
    const ExampleSet test = windows.where(first.held, true);
    const ExampleSet rest = trainingPart(windows, first);
    const Holdout second = holdOutLatestWindows(rest, {0.125}, {});
    const ExampleSet validation = rest.where(second.held, true);
    const ExampleSet train = trainingPart(rest, second);
    RC_ASSERT(test.size() > 0U);
    RC_ASSERT(validation.size() > 0U);
    RC_ASSERT(areApart(test, train, cut.rows));
    RC_ASSERT(areApart(test, validation, cut.rows));
    RC_ASSERT(areApart(validation, train, cut.rows));

    const ExampleSet forked = cutWindows(rows, {anyFrom(4, 12), anyFrom(1, 4)});
    const TrainedInputs barred =
        withWindowsNear(TrainedInputs(train.frameKeys), forked, forked.examples[0].length);
    const Holdout third = holdOutLatestWindows(forked, {0.5}, barred);
    RC_ASSERT(areApart(forked.where(third.held, true), train,
                       static_cast<std::int64_t>(forked.examples[0].length)));
}

} // namespace lathe

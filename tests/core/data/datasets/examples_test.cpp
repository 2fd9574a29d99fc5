#include "data/datasets/classification/windows.h"
#include "data/datasets/labels.h"
#include "data/datasets/splits.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <map>
#include <set>

namespace lathe {
namespace {

using WindowValues = std::vector<std::vector<float>>;

WindowValues valuesIn(const ExampleSet& set)
{
    WindowValues all;
    for (const LabelledExample& example : set.examples)
        all.emplace_back(set.valuesOf(example).begin(), set.valuesOf(example).end());
    return all;
}

/// Builds rows from (group, time) pairs. A row's one value is 100 * group + time.
ExampleSet rowsAt(const std::vector<std::pair<int, int>>& groupsAndTimes)
{
    ExampleSet rows{1};
    for (const auto& [group, time] : groupsAndTimes) {
        rows.examples.push_back({.first = rows.size(),
                                 .label = time / 2,
                                 .group = group,
                                 .time = static_cast<double>(time)});
        rows.frames.push_back(static_cast<float>(100 * group + time));
    }
    return rows;
}

} // namespace

TEST(Windows, FollowTimeAndSpanNoGroupOrPause)
{
    const ExampleSet rows =
        rowsAt({{1, 2}, {0, 3}, {0, 1}, {1, 1}, {0, 2}, {0, 4}, {0, 30}, {0, 31}, {1, 3}});
    EXPECT_EQ(typicalTimeStep(rows), 1);
    const ExampleSet windows = cutWindows(rows, {3, 1, 10});
    EXPECT_EQ(valuesIn(windows), (WindowValues{{1, 2, 3}, {2, 3, 4}, {101, 102, 103}}));
    EXPECT_THAT(windows.labels(), testing::ElementsAre(1, 1, 1));
    EXPECT_EQ(valuesIn(cutWindows(rows, {})),
              (WindowValues{{1, 2, 3, 4, 30, 31}, {101, 102, 103}}));
}

RC_GTEST_PROP(Windows, AnySubsetKeepsItsValues, ())
{
    std::vector<std::pair<int, int>> moments(40);
    for (int time = 0; time < 40; ++time)
        moments[time] = {*rc::gen::inRange(0, 2), time};
    const ExampleSet windows =
        cutWindows(rowsAt(moments), {*rc::gen::inRange(1, 6), *rc::gen::inRange(0, 8)});
    const auto marks =
        *rc::gen::container<std::vector<bool>>(windows.size(), rc::gen::arbitrary<bool>());
    WindowValues kept;
    for (std::size_t i = 0; i < marks.size(); ++i) {
        if (marks[i])
            kept.push_back(valuesIn(windows)[i]);
    }
    RC_ASSERT(valuesIn(windows.where(marks, true)) == kept);
}

RC_GTEST_PROP(Splits, GroupsStayWholeAndEveryClassIsTrained, (std::int64_t seed))
{
    const auto labels = *rc::gen::container<std::vector<std::int32_t>>(60, rc::gen::inRange(0, 4));
    const auto groups = *rc::gen::container<std::vector<std::int32_t>>(60, rc::gen::inRange(0, 15));
    const std::vector<bool> held = drawHoldout({labels, {}, groups}, {0.3, seed}).held;
    std::map<std::int32_t, bool> sides;
    std::set<std::int32_t> trained;
    for (std::size_t row = 0; row < held.size(); ++row) {
        RC_ASSERT(sides.emplace(groups[row], held[row]).first->second == held[row]);
        if (!held[row])
            trained.insert(labels[row]);
    }
    RC_ASSERT(trained == std::set(labels.begin(), labels.end()));
}

TEST(Splits, OneLargeGroupStaysInTraining)
{
    std::vector<std::int32_t> labels(100);
    std::vector<std::int32_t> groups(100);
    for (int row = 0; row < 100; ++row) {
        labels[row] = row % 2;
        groups[row] = row < 70 ? 0 : row < 92 ? 1 : 2;
    }
    for (int seed = 0; seed < 10; ++seed)
        EXPECT_EQ(std::ranges::count(drawHoldout({labels, {}, groups}, {0.01, seed}).held, true), 8)
            << seed;
}

TEST(Labels, OneClassHasManySpellingsButCodesStayApart)
{
    for (const char* cell : {" 3 ", "3.0", "+3", "3.000000000000000000e+00"})
        EXPECT_EQ(plainLabel(cell, DecimalMark::Point), "3") << cell;
    for (const char* cell : {"007", "1.10", "1E5", "NA"})
        EXPECT_EQ(plainLabel(cell, DecimalMark::Point), cell);
    EXPECT_EQ(plainLabel("e\u0301", DecimalMark::Point), "é");
    EXPECT_THAT(Classes::fromLabels({"10", "b", "9", "-1"}).names(),
                testing::ElementsAre("-1", "9", "10", "b"));
    const Classes flags = Classes::fromLabels({"Yes", "no", "YES"});
    EXPECT_THAT(flags.names(), testing::ElementsAre("no", "Yes"));
    EXPECT_EQ(flags.find("TRUE"), 1);
    EXPECT_EQ(flags.find("maybe"), std::nullopt);
}

} // namespace lathe

#include "stats/curves.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace lathe {
namespace {

auto nearly(double value)
{
    return testing::NanSensitiveDoubleNear(value, 1e-7);
}

} // namespace

TEST(Curves, SmoothsAsTensorBoardDoesAlsoBitByBit)
{
    IndexedValues values;
    Smoother smoother;
    for (const double value : std::vector<double>{1, 2, NAN, 4}) {
        values.push_back(value);
        EXPECT_EQ(smoother.workFor(values, 0.6), 1U);
        smoother.update(values, 0.6);
    }
    EXPECT_THAT(smoother.smoothed(),
                testing::ElementsAre(nearly(1), nearly(1.625), nearly(NAN), nearly(2.8367347)));
    values.truncate(1);
    for (int i = 0; i < 4; ++i)
        values.push_back(1);
    smoother.update(values, 0.6);
    EXPECT_THAT(smoother.smoothed(), testing::Each(nearly(1)));
}

RC_GTEST_PROP(Curves, ASpikeSurvivesThinningNearItsPlace, ())
{
    SharedList<double> x;
    IndexedValues y;
    const auto spike = *rc::gen::inRange<std::size_t>(0, 9000);
    const auto height = *rc::gen::element<double>(9, -9, NAN, -HUGE_VAL);
    for (std::size_t i = 0; i < 9000; ++i) {
        x.push_back(static_cast<double>(i < 4100 ? i : 3 * i));
        y.push_back(i == spike ? height : 1);
    }
    const Viewport view{x[spike] - *rc::gen::inRange(1, 30'000),
                        x[spike] + *rc::gen::inRange(0, 30'000), 40};
    std::vector<Bucket> buckets = thinned(x, {}, y, view);
    RC_ASSERT(buckets.size() <= 43U);
    std::erase_if(buckets, [](const Bucket& bucket) {
        const Extent& extent = bucket.extent;
        return extent.least == 1 && extent.most == 1 && !extent.hasTooHigh && !extent.hasTooLow;
    });
    RC_ASSERT(buckets.size() == 1U);
    RC_ASSERT(std::abs(buckets[0].x - x[spike]) <= 2 * (view.to - view.from) / view.columns);
}

RC_GTEST_PROP(Curves, CopiesKeepTheirValuesAndTheirExtremes, ())
{
    std::vector<std::pair<IndexedValues, std::vector<double>>> lists(1);
    for (int turn = 0; turn < 12; ++turn) {
        auto& [values, plain] = lists[*rc::gen::inRange<std::size_t>(0, lists.size())];
        plain.resize(plain.size() - *rc::gen::inRange<std::size_t>(0, plain.size() + 1) / 2);
        values.truncate(plain.size());
        for (int count = *rc::gen::inRange(0, 300); count > 0; --count)
            values.push_back(plain.emplace_back((count * 7919 + turn * 31) % 1009));
        lists.push_back(std::pair(values, plain));
    }
    for (const auto& [values, plain] : lists) {
        RC_ASSERT(std::ranges::equal(values, plain));
        RC_ASSERT(values.placeOfExtreme(true) ==
                  static_cast<std::size_t>(std::ranges::min_element(plain) - plain.begin()));
        RC_ASSERT(values.placeOfExtreme(false) ==
                  static_cast<std::size_t>(std::ranges::max_element(plain) - plain.begin()));
    }
}

TEST(Curves, ABandJoinsCurvesWithOtherSteps)
{
    const Band band = bandOf({{{0, 4}, {0, 8}}, {{1, 4, 6}, {4, 2, 1}}});
    EXPECT_THAT(band.x, testing::ElementsAre(0, 1, 4, 6));
    EXPECT_THAT(band.mean, testing::ElementsAre(0, 3, 5, 1));
    EXPECT_THAT(band.least, testing::ElementsAre(0, 2, 2, 1));
    EXPECT_THAT(band.most, testing::ElementsAre(0, 4, 8, 1));
}

TEST(SharedList, CanAppendOneOfItsOwnItemsWhileItGrows)
{
    SharedList<double> list{1.5};
    for (int i = 0; i < 100; ++i)
        list.push_back(list.front());
    EXPECT_EQ(std::ranges::count(list, 1.5), 101);
}

} // namespace lathe

#include "base/random.h"
#include "stats/kept_points.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numeric>

namespace lathe {
namespace {

/// Noise around 0 with spikes and values that are not finite, at steps with repeats and gaps.
struct WildCurve {
    SharedList<double> x;
    IndexedValues y;

    WildCurve(std::int64_t seed, std::size_t points)
    {
        Random random{seed};
        const std::array odd{std::nan(""), HUGE_VAL, -HUGE_VAL, 1e9, -1e9, 1e-9};
        for (double step = -50; x.size() < points;) {
            step += static_cast<double>(random.chance(0.001) ? 5000 : random.below(3));
            x.push_back(step);
            y.push_back(random.chance(0.003) ? odd.at(random.below(odd.size()))
                                             : random.uniform() - 0.3);
        }
    }

    /// The extent of those points among `places` that lie in each column of that width.
    auto columnsOf(const std::vector<std::size_t>& places, double width) const
    {
        std::map<double, Extent> extents;
        for (const std::size_t at : places) {
            const Extent own = Extent::of(y[at]);
            extents.try_emplace(std::floor(x[at] / width), own).first->second.add(own);
        }
        std::map<double, std::tuple<double, double, double, bool, bool>> columns;
        for (const auto& [column, e] : extents)
            columns[column] = {e.least, e.most, e.leastPositive, e.hasTooHigh, e.hasTooLow};
        return columns;
    }

    std::vector<std::size_t> placesWithin(XRange range) const
    {
        std::vector<std::size_t> places(x.size());
        std::iota(places.begin(), places.end(), 0);
        std::erase_if(places,
                      [&](std::size_t at) { return x[at] < range.from || x[at] > range.to; });
        return places;
    }
};

} // namespace

RC_GTEST_PROP(KeptPoints, GiveEachColumnTheExtentThatAllPointsGiveIt, (std::int64_t seed))
{
    const WildCurve curve(seed, *rc::gen::inRange<std::size_t>(2, 6000));
    const int columns = *rc::gen::inRange(1, 60);
    const auto kept = pointsToKeep(curve.x, {&curve.y, 1}, columns, {});
    const double span = std::max(1.0, curve.x.back() - curve.x.front());
    const double width = std::exp2(std::floor(std::log2(span / columns)));
    RC_ASSERT(curve.columnsOf(kept, width) ==
              curve.columnsOf(curve.placesWithin({-HUGE_VAL, HUGE_VAL}), width));
    RC_ASSERT(kept.size() <= 7U * (2 * columns + 2));
    RC_ASSERT(kept.front() == 0U);
    RC_ASSERT(kept.back() == curve.x.size() - 1);
    for (std::size_t at = 1; at < curve.x.size(); ++at) {
        if (curve.x[at] - curve.x[at - 1] > width)
            RC_ASSERT(std::ranges::count(kept, at) + std::ranges::count(kept, at - 1) == 2);
    }
}

RC_GTEST_PROP(KeptPoints, AreAllThoseOfANarrowZoomAndItsNeighbours, (std::int64_t seed))
{
    WildCurve curve(seed, 5000);
    curve.x = {};
    for (int step = 0; step < 5000; ++step)
        curve.x.push_back(3 * step);
    const double from = *rc::gen::inRange(-100, 15'100);
    const XRange zoom{from, from + *rc::gen::inRange(1, 200)};
    const auto kept = pointsToKeep(curve.x, {&curve.y, 1}, 20, zoom);
    RC_ASSERT(std::ranges::includes(kept, curve.placesWithin({zoom.from - 3, zoom.to + 3})));
    RC_ASSERT(curve.columnsOf(kept, 512) ==
              curve.columnsOf(curve.placesWithin({-HUGE_VAL, HUGE_VAL}), 512));
}

TEST(KeptPoints, EndWithAnyZoomAndWithPointsAtOneStep)
{
    const IndexedValues y{3, 1, 4, 1, 5, 2};
    for (const XRange zoom : {XRange{NAN, NAN}, {-HUGE_VAL, HUGE_VAL}, {7, 7 + 1e-15}, {9, 8}})
        EXPECT_THAT(pointsToKeep({7, 7, 7, 7, 7, 7}, {&y, 1}, 1000, zoom),
                    testing::ElementsAre(0, 1, 4, 5));
}

} // namespace lathe

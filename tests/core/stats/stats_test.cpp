#include "stats/binary.h"
#include "stats/curves.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numeric>

namespace lathe {

RC_GTEST_PROP(Stats, NoThresholdBeatsTheBest,
              (const std::vector<std::pair<bool, std::uint8_t>>& drawn))
{
    std::vector<Scored> rows(drawn.size());
    std::ranges::transform(drawn, rows.begin(), [](const auto& row) {
        return Scored{row.first, row.second % 11 / 10.0};
    });
    const double best = confusionAt(rows, bestThreshold(rows)).f1();
    for (int tenth = 0; tenth <= 11; ++tenth)
        RC_ASSERT(confusionAt(rows, tenth / 10.0).f1() <= best + 1e-12);
}

TEST(Stats, SmoothsAsTensorBoardDoes)
{
    const auto near = [](double value) { return testing::NanSensitiveDoubleNear(value, 1e-7); };
    EXPECT_THAT(smoothed(std::vector<double>{1, 2, NAN, 4}, 0.6),
                testing::ElementsAre(near(1), near(1.625), near(NAN), near(2.8367347)));
}

RC_GTEST_PROP(Stats, ASpikeSurvivesThinning, ())
{
    std::vector<double> x(5000);
    std::iota(x.begin(), x.end(), 0);
    std::vector<double> y(x.size(), 1);
    const auto spike = *rc::gen::inRange<std::size_t>(0, x.size());
    y[spike] = *rc::gen::element<double>(9, -9, NAN, HUGE_VAL);
    const std::vector<std::size_t> kept = thinned(x, y, 0, x.back(), 40);
    RC_ASSERT(std::ranges::count(kept, spike) == 1);
    RC_ASSERT(std::ranges::is_sorted(kept) && kept.size() <= 5U * 42);
}

} // namespace lathe

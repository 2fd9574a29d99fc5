#include "stats/binary.h"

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

} // namespace lathe

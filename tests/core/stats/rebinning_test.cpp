#include "stats/rebinning.h"

#include <gmock/gmock.h>

namespace lathe {
namespace {

TEST(Rebinning, spreadsEachCountOverItsBinAndLosesNone)
{
    const std::vector<double> edges{0, 0, 3, 4, 4};
    const std::vector<double> counts{1, 6, 5, 2};
    EXPECT_THAT(inEqualBins(edges, counts, 0, 4, 2), testing::ElementsAre(1 + 4, 2 + 5 + 2));
    EXPECT_THAT(inEqualBins(std::vector{2.0, 2.0}, std::vector{7.0}, 2, 2, 2),
                testing::ElementsAre(7, 0));
}

} // namespace
} // namespace lathe

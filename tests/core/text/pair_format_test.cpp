#include "text/pair_format.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace lathe {

TEST(PairFormat, CutsTheLongerSideFirst)
{
    EXPECT_THAT(longestFirst(2, 8, 7), testing::Pair(2, 5));
    EXPECT_THAT(longestFirst(4, 4, 7), testing::Pair(3, 4));
    EXPECT_THAT(longestFirst(8, 4, 7), testing::Pair(4, 3));
}

RC_GTEST_PROP(PairFormat, KeepsAsMuchAsFits,
              (std::uint8_t left, std::uint8_t right, std::uint8_t room))
{
    const auto [first, second] = longestFirst(left, right, room);
    RC_ASSERT(first <= left && second <= right);
    RC_ASSERT(first + second == std::min<std::size_t>(left + right, room));
}

} // namespace lathe

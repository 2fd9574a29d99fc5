#include "base/error.h"
#include "merges/pair_index.h"
#include "merges/replay_audit.h"

#include <gtest/gtest.h>

namespace lathe {

TEST(ReplayAudit, PassesOnlyWhenEveryRecordCameBackTheSame)
{
    const ReplayAudit::Pass first{{5, 6}, {0}, {1, 0}};
    const ReplayAudit::Pass otherMerges{{5, 6}, {0}, {0, 0}};
    ReplayAudit audit;
    EXPECT_THROW(audit.requireComplete(), Error) << "it never started";
    audit.record(first);
    audit.record(first);
    audit.replay(first);
    EXPECT_THROW(audit.requireComplete(), Error) << "one is left";
    ReplayAudit caught = audit;
    audit.replay(first);
    EXPECT_NO_THROW(audit.requireComplete());
    EXPECT_THROW(audit.replay(first), Error) << "there is no record for it";

    EXPECT_THROW(caught.replay(otherMerges), Error);
    EXPECT_THROW(caught.replay(first), Error);
    EXPECT_THROW(caught.requireComplete(), Error) << "a mismatch was caught";
}

TEST(PairIndex, RefusesKeysAndIdsThatWouldStandForAnotherPair)
{
    const PairIndex index({3, 10, 99}, 10);
    EXPECT_EQ(index.pairsOf({1, 0, 3, 9, 9}), (std::vector{1, 0, -1, 2, -1}));
    EXPECT_THROW(index.pairsOf({0, 10}), Error);
    for (const std::vector<std::int64_t>& keys :
         {std::vector<std::int64_t>{4, 4}, {5, 3}, {-1}, {100}})
        EXPECT_THROW(PairIndex(keys, 10), InputError);
}

} // namespace lathe

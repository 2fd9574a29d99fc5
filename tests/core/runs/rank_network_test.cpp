#include "runs/rank_network.h"

#include <gtest/gtest.h>

namespace lathe {

TEST(RankNetwork, AnErrorOfNcclKeepsItsCauseAndLosesItsBacktrace)
{
    EXPECT_EQ(causeInBackendError(
                  "NCCL error in: NCCLUtils.cpp:94, unhandled system error, NCCL version 2.28.9\n"
                  "ncclSystemError: System call failed.\nLast error:\n"
                  "Error while creating shared memory segment /dev/shm/nccl-1\n"
                  "Exception raised from create at NCCLUtils.cpp:94\nframe #0: c10::Error\n"),
              "ncclSystemError: System call failed. Last error: Error while creating shared memory "
              "segment /dev/shm/nccl-1");
    EXPECT_EQ(causeInBackendError("Connection closed by peer"), "Connection closed by peer");
}

TEST(RankNetwork, RanksThatAllKnowRankZeroAsLoopbackStayThere)
{
    EXPECT_EQ(listeningAddress({"127.0.1.1", "::1", "127.0.1.1"}), "127.0.0.1");
}

} // namespace lathe

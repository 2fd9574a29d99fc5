#include "workspace/remote/receipts.h"

#include "support/scratch.h"
#include "workspace/api/upload_plan.h"
#include "workspace/remote/methods.h"

#include <atomic>
#include <gmock/gmock.h>
#include <thread>

namespace lathe {

TEST(Receipts, ARequestThatIsSentAgainGetsItsFirstReply)
{
    const test::Scratch scratch;
    const std::string token = randomToken();
    std::atomic<int> served = 0;
    std::array<std::string, 4> replies;
    {
        std::vector<std::jthread> servers;
        servers.reserve(replies.size());
        for (std::string& reply : replies) {
            servers.emplace_back([&] {
                reply =
                    Receipts(scratch / "receipts")
                        .replyOnce(token,
                                   [&] {
                                       std::this_thread::sleep_for(std::chrono::milliseconds(50));
                                       return '\0' + std::to_string(++served);
                                   },
                                   {});
            });
        }
    }
    EXPECT_THAT(replies, testing::Each('\0' + std::string("1")));
}

TEST(Receipts, OnlyACancelledRequestIsServedAgain)
{
    const test::Scratch scratch;
    const Receipts receipts(scratch / "receipts");
    const auto done = [] { return std::string(1, '\0'); };
    const std::string cancelled = randomToken();
    receipts.replyOnce(cancelled,
                       [] { return CallFailure{CallFailure::Kind::Cancelled}.asReply(); }, {});
    EXPECT_EQ(receipts.replyOnce(cancelled, done, {}), done());

    const std::string killed = randomToken();
    EXPECT_THROW(
        receipts.replyOnce(killed, []() -> std::string { throw std::range_error(""); }, {}),
        std::range_error);
    EXPECT_THROW(receipts.replyOnce(killed, done, {}), Error);
    EXPECT_THROW(receipts.replyOnce("../outside", done, {}), Error);
}

} // namespace lathe

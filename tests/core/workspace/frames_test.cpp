#include "workspace/remote/frames.h"

#include "base/random.h"
#include "base/wire/wire.h"
#include "system/process.h"
#include "workspace/api/run_values.h"
#include "workspace/remote/packet_stream.h"

#include <gmock/gmock.h>

namespace lathe {
namespace {

std::string noise(Random& random, std::size_t count, std::size_t values)
{
    std::string bytes(count, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random.below(values)); });
    return bytes;
}

} // namespace

TEST(Frames, PacketsSurviveAnyInterleavingAndAnyCuts)
{
    Random random{19};
    for (int round = 0; round < 100; ++round) {
        std::vector<Packet> sent;
        std::vector<std::deque<std::string>> frames;
        for (std::uint32_t call = 0; call < 5; ++call) {
            sent.push_back({Packet::Kind::Reply, call,
                            noise(random, random.below(1U << random.below(18)),
                                  random.chance(0.5) ? 3 : 256)});
            std::ranges::copy(framesOf(sent.back()), std::back_inserter(frames.emplace_back()));
        }
        std::string stream;
        while (!frames.empty()) {
            const auto next =
                frames.begin() + static_cast<std::ptrdiff_t>(random.below(frames.size()));
            stream += next->front();
            next->pop_front();
            if (next->empty())
                frames.erase(next);
        }
        FrameParser parser;
        std::vector<Packet> arrived;
        for (std::size_t at = 0, size = 0; at < stream.size(); at += size) {
            size = 1 + random.below(1U << random.below(16));
            std::ranges::move(parser.feed(std::string_view(stream).substr(at, size)),
                              std::back_inserter(arrived));
        }
        std::ranges::sort(arrived, {}, &Packet::call);
        ASSERT_TRUE(arrived == sent) << round;
    }
}

TEST(Frames, AnotherVersionAndAnythingAboveTheLimitAreRefused)
{
    const auto failure = [](const std::string& stream) -> std::string {
        try {
            FrameParser(100'000).feed(stream);
            return "";
        } catch (const Error& error) {
            return error.what();
        }
    };
    const auto streamOf = [](const std::string& bytes) {
        std::string stream;
        for (const std::string& frame : framesOf({Packet::Kind::Reply, 1, bytes}))
            stream += frame;
        return stream;
    };
    Random random{19};
    EXPECT_EQ(failure(streamOf(std::string(100'000, 'a'))), "");
    EXPECT_THAT(failure(streamOf(std::string(100'001, 'a'))), testing::HasSubstr("damaged"));
    EXPECT_THAT(failure(streamOf(noise(random, 100'001, 256))), testing::HasSubstr("damaged"));
    EXPECT_THAT(failure("\x7F" + streamOf("a").substr(1)), testing::HasSubstr("version 127"));
    EXPECT_THAT(failure(streamOf("a").replace(8, 4, "\xFF\xFF\xFF\x7F")),
                testing::HasSubstr("damaged"));
    EXPECT_THROW(framesOf({Packet::Kind::Reply, 1, std::string(mostPacketBytes + 1, 'a')}), Error);
}

TEST(Frames, AValueOutsideItsEnumIsRefused)
{
    EXPECT_EQ(decoded<StopMode>(encoded(StopMode::Kill)), StopMode::Kill);
    for (const int number : {-1, 2, 31, 1 << 20})
        EXPECT_THROW(decoded<StopMode>(encoded(number)), Error);
}

TEST(PacketStream, AShortPacketPassesALongOne)
{
    const auto [near, far] = makeChannel();
    PacketStream sender(near.number(), near.number());
    PacketStream receiver(far.number(), far.number());
    Random random{19};
    sender.send(framesOf({Packet::Kind::Request, 1, noise(random, 4'000'000, 256)}));
    sender.exchange(0);
    sender.send(framesOf({Packet::Kind::Request, 2, "stop"}));
    std::vector<std::uint32_t> calls;
    while (calls.size() < 2) {
        sender.exchange(0);
        for (const Packet& packet : receiver.exchange(0)) {
            if (packet.kind == Packet::Kind::Request)
                calls.push_back(packet.call);
        }
    }
    EXPECT_THAT(calls, testing::ElementsAre(2, 1));
}

} // namespace lathe

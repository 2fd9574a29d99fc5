#include "fuzz/targets.h"
#include "workspace/remote/frames.h"
#include "workspace/remote/methods.h"

namespace lathe::fuzz {
namespace {

constexpr std::size_t fuzzedPacketBytes = 1 << 20;

void parseFrames(std::string_view bytes, const test::Scratch&)
{
    const std::vector<Packet> packets = FrameParser(fuzzedPacketBytes).feed(bytes);
    FrameParser slow(fuzzedPacketBytes);
    std::vector<Packet> again;
    for (std::size_t at = 0; at < bytes.size(); at += 7)
        std::ranges::move(slow.feed(bytes.substr(at, 7)), std::back_inserter(again));
    require(again == packets, "it does not matter how the stream is cut");
    for (const Packet& packet : packets)
        require(packet.bytes.size() <= fuzzedPacketBytes, "a packet is within the limit");
}

template <typename Value>
struct Carried {
    using Type = Value;
};
template <>
struct Carried<Progress> {
    using Type = bool;
};
template <>
struct Carried<void> {
    using Type = bool;
};

/// A method's answer and its arguments, as one value.
template <typename Answer, typename... Arguments>
auto valuesOf(Answer (Workspace::*)(Arguments...))
{
    return std::tuple<typename Carried<Answer>::Type,
                      typename Carried<std::remove_cvref_t<Arguments>>::Type...>();
}

/// Calls `use` with the number and the default values of each method, and of the other packets.
void forEachValue(const auto& use)
{
    char number = 0;
    std::apply([&](auto... methods) { (use(number++, valuesOf(methods)), ...); }, workspaceMethods);
    use(number++,
        ServerHello{.failure = CallFailure{.message = msg("%1: %2", "a", msg("Cancelled."))}});
    use(number++, ProgressUpdate());
    use(number++, Json{{"a", {1, -2.5, "b", nullptr, true}}});
}

void parseValues(std::string_view bytes, const test::Scratch&)
{
    forEachValue([&]<typename Value>(char number, const Value&) {
        if (!bytes.starts_with(number))
            return;
        const std::string written = encoded(decoded<Value>(bytes.substr(1)));
        require(encoded(decoded<Value>(written)) == written,
                "what was read can be written and read again");
    });
}

} // namespace

Target framesTarget()
{
    const std::string heartbeat = framesOf({}).front();
    return {
        "frames",
        parseFrames,
        {heartbeat + framesOf({Packet::Kind::Request, 7, "short"}).front(),
         framesOf({Packet::Kind::Reply, 1, std::string(5000, 'a') + "bcd"}).front() + heartbeat}};
}

Target wireValuesTarget()
{
    Target target{"wire-values", parseValues};
    forEachValue(
        [&](char number, const auto& value) { target.seeds.push_back(number + encoded(value)); });
    return target;
}

} // namespace lathe::fuzz

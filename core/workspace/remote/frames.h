#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace lathe {

// What crosses the stream between a client and lathe serve. A packet is compressed and cut into
// frames, so that a short one can pass between the frames of a long one. A frame is a header (the
// version, the packet's kind, flags, the call's number and the frame's size) and that many bytes.

/// It changes whenever the frames, the methods or any of their values do.
inline constexpr std::uint8_t protocolVersion = 6;
inline constexpr std::size_t mostFrameBytes = 16 << 10;
/// The limit for one packet, and for all that have arrived in part.
inline constexpr std::size_t mostPacketBytes = 256 << 20;

struct Packet {
    enum class Kind : std::uint8_t { Hello, Request, Reply, Progress, Cancel, Heartbeat };

    Kind kind = Kind::Heartbeat;
    std::uint32_t call = 0;
    std::string bytes;

    bool operator==(const Packet&) const = default;
};

/// Throws Error for a packet above the limit.
std::vector<std::string> framesOf(const Packet& packet);

/// Turns a stream back into packets. Its bytes are untrusted input.
class FrameParser {
public:
    explicit FrameParser(std::size_t limit = mostPacketBytes) : m_limit(limit) {}

    /// Returns the packets that these bytes complete. After an Error the stream is of no more use.
    std::vector<Packet> feed(std::string_view bytes);

private:
    std::size_t m_limit;
    std::string m_unparsed;
    std::map<std::pair<Packet::Kind, std::uint32_t>, std::string> m_partial;
    std::size_t m_partialBytes = 0;
};

} // namespace lathe

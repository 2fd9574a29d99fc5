#include "workspace/remote/frames.h"

#include "base/numbers.h"
#include "base/wire/wire.h"

#include <zstd.h>

namespace lathe {
namespace {

struct FrameHeader {
    std::uint8_t version = 0;
    Packet::Kind kind = Packet::Kind::Heartbeat;
    bool isCompressed = false;
    bool isLast = false;
    std::uint32_t call = 0;
    std::uint32_t size = 0;
};

constexpr std::size_t frameHeaderBytes = 12;
constexpr std::size_t leastCompressedBytes = 128;
constexpr int compressionLevel = 1;

std::string compressed(const std::string& bytes)
{
    std::string packed(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), compressionLevel);
    if (ZSTD_isError(size) != 0)
        throw std::bad_alloc();
    packed.resize(size);
    return packed;
}

std::string decompressed(const std::string& packed, std::size_t limit)
{
    // zstd's codes for a missing or a damaged size are above any limit.
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    WireReader::require(size <= limit);
    std::string bytes(size, '\0');
    WireReader::require(ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size()) ==
                        size);
    return bytes;
}

} // namespace

std::vector<std::string> framesOf(const Packet& packet)
{
    if (packet.bytes.size() > mostPacketBytes)
        throw Error(msg(
            "A request to the workspace, or its answer, has %1, which is above the limit of %2.",
            formatBytes(packet.bytes.size()), formatBytes(mostPacketBytes)));
    const std::string packed =
        packet.bytes.size() < leastCompressedBytes ? "" : compressed(packet.bytes);
    const bool isCompressed = !packed.empty() && packed.size() < packet.bytes.size();
    std::string_view rest = isCompressed ? packed : packet.bytes;
    std::vector<std::string> frames;
    do {
        const std::string_view part = rest.substr(0, mostFrameBytes);
        rest.remove_prefix(part.size());
        const FrameHeader header{protocolVersion, packet.kind,
                                 isCompressed,    rest.empty(),
                                 packet.call,     static_cast<std::uint32_t>(part.size())};
        frames.push_back(encoded(header).append(part));
    } while (!rest.empty());
    return frames;
}

std::vector<Packet> FrameParser::feed(std::string_view bytes)
{
    m_unparsed.append(bytes);
    std::vector<Packet> packets;
    std::string_view rest = m_unparsed;
    for (std::size_t room = m_limit; rest.size() >= frameHeaderBytes;) {
        if (const auto version = static_cast<std::uint8_t>(rest.front());
            version != protocolVersion)
            throw Error(
                msg("The other end sent a frame of version %1, but this Lathe speaks version %2.",
                    version, protocolVersion));
        const auto header = decoded<FrameHeader>(rest.substr(0, frameHeaderBytes));
        WireReader::require(header.size <= mostFrameBytes &&
                            (header.isLast || header.size == mostFrameBytes));
        if (rest.size() < frameHeaderBytes + header.size)
            break;
        const auto partial = m_partial.try_emplace({header.kind, header.call}).first;
        partial->second.append(rest.substr(frameHeaderBytes, header.size));
        rest.remove_prefix(frameHeaderBytes + header.size);
        WireReader::require((m_partialBytes += header.size) <= m_limit);
        if (!header.isLast)
            continue;
        std::string whole = std::move(m_partial.extract(partial).mapped());
        m_partialBytes -= whole.size();
        if (header.isCompressed) {
            whole = decompressed(whole, room);
            room -= whole.size();
        }
        packets.push_back({header.kind, header.call, std::move(whole)});
    }
    m_unparsed.erase(0, m_unparsed.size() - rest.size());
    return packets;
}

} // namespace lathe

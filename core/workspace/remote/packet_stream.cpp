#include "workspace/remote/packet_stream.h"

#include "base/error.h"

#include <array>
#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>

namespace lathe {
namespace {

constexpr double secondsBetweenHeartbeats = 2;

Error streamEnded()
{
    return Error(msg("The connection was closed."));
}

} // namespace

PacketStream::PacketStream(int input, int output)
    : m_input(input), m_output(output), m_wakeUp(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))
{
    if (!m_wakeUp)
        throw systemError("Cannot open", msg("a connection"));
    for (const int each : {input, output})
        fcntl(each, F_SETFL, fcntl(each, F_GETFL) | O_NONBLOCK);
}

void PacketStream::send(std::vector<std::string> frames)
{
    const std::lock_guard lock(m_mutex);
    if (frames.size() == 1)
        m_short.push_back(std::move(frames.front()));
    else
        m_long.emplace_back(std::make_move_iterator(frames.begin()),
                            std::make_move_iterator(frames.end()));
    eventfd_write(m_wakeUp.number(), 1);
}

bool PacketStream::hasSentAll()
{
    return !takeNextFrame();
}

bool PacketStream::takeNextFrame()
{
    const std::lock_guard lock(m_mutex);
    if (m_writing.empty() && !m_short.empty()) {
        m_writing = std::move(m_short.front());
        m_short.pop_front();
    } else if (m_writing.empty() && !m_long.empty()) {
        std::deque<std::string> packet = std::move(m_long.front());
        m_long.pop_front();
        m_writing = std::move(packet.front());
        packet.pop_front();
        if (!packet.empty())
            m_long.push_back(std::move(packet));
    }
    return !m_writing.empty();
}

void PacketStream::writeFrames()
{
    while (takeNextFrame()) {
        ssize_t put = ::send(m_output, m_writing.data(), m_writing.size(), MSG_NOSIGNAL);
        if (put < 0 && errno == ENOTSOCK)
            put = write(m_output, m_writing.data(), m_writing.size());
        if (put < 0 && (errno == EAGAIN || errno == EINTR))
            return;
        if (put < 0)
            throw streamEnded();
        m_writing.erase(0, static_cast<std::size_t>(put));
        m_sinceSent.restart();
    }
}

std::vector<Packet> PacketStream::exchange(int milliseconds)
{
    if (m_sinceSent.seconds() > secondsBetweenHeartbeats && hasSentAll())
        send(framesOf({}));
    eventfd_t wakeUps = 0;
    eventfd_read(m_wakeUp.number(), &wakeUps);
    writeFrames();
    std::array watched{pollfd{m_input, POLLIN, 0}, pollfd{m_wakeUp.number(), POLLIN, 0},
                       pollfd{m_writing.empty() ? -1 : m_output, POLLOUT, 0}};
    poll(watched.data(), watched.size(), milliseconds);

    std::array<char, 1 << 16> block; // NOLINT(cppcoreguidelines-pro-type-member-init)
    const ssize_t got = read(m_input, block.data(), block.size());
    if (got == 0 || (got < 0 && errno != EAGAIN && errno != EINTR))
        throw streamEnded();
    if (got < 0 && m_sinceHeard.seconds() > secondsOfSilence)
        throw Error(msg("Nothing has arrived for %1 seconds.", secondsOfSilence));
    if (got < 0)
        return {};
    m_sinceHeard.restart();
    return m_parser.feed({block.data(), static_cast<std::size_t>(got)});
}

} // namespace lathe

#pragma once

#include "base/clock.h"
#include "base/files.h"
#include "workspace/remote/frames.h"

#include <deque>
#include <mutex>

namespace lathe {

/// Packets in both directions over a pair of descriptors, with heartbeats. Any thread may send. One
/// thread calls exchange(), which does all reading and writing.
class PacketStream {
public:
    /// Either end takes the link for dead after this long without a byte.
    static constexpr int secondsOfSilence = 10;

    /// The descriptors stay the caller's, and become non-blocking. They may be one socket.
    PacketStream(int input, int output);

    /// Queues the frames of one packet. Packets of one frame keep their order, and go before the
    /// frames of longer ones, which take turns.
    void send(std::vector<std::string> frames);
    /// Waits that long at most, and returns what has arrived. Throws Error once the stream has
    /// ended, is damaged or has been silent for too long.
    std::vector<Packet> exchange(int milliseconds);
    bool hasSentAll();
    double secondsSinceHeard() const { return m_sinceHeard.seconds(); }

private:
    bool takeNextFrame();
    void writeFrames();

    int m_input;
    int m_output;
    Descriptor m_wakeUp;
    FrameParser m_parser;
    Stopwatch m_sinceHeard;
    Stopwatch m_sinceSent;
    std::string m_writing; ///< the rest of the frame that is being written
    std::mutex m_mutex;    ///< guards the two queues
    std::deque<std::string> m_short;
    std::deque<std::deque<std::string>> m_long;
};

} // namespace lathe

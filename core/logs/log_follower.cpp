#include "logs/log_follower.h"

#include "logs/rewritten_logs.h"

namespace lathe {
namespace {

std::string bytesBefore(const File& file, std::uint64_t offset)
{
    std::string bytes(std::min<std::uint64_t>(offset, 256), '\0');
    bytes.resize(file.readAt(offset - bytes.size(), bytes.data(), bytes.size()));
    return bytes;
}

} // namespace

bool LogFollower::update(const Progress& progress)
{
    std::vector<Reading> now;
    for (const Path& file : m_source.files())
        now.push_back({file, FileStamp::of(file)});
    const auto same = [](const Reading& one, const Reading& other) {
        return one.path == other.path && one.stamp == other.stamp;
    };
    if (std::ranges::equal(now, m_readings, same))
        return false;
    if (m_source.format != LogSource::Format::Events && !now.empty()) {
        const bool resting =
            m_source.format == LogSource::Format::TrainerState || isResting(now.front().stamp);
        m_history = m_source.format == LogSource::Format::TrainerState
                        ? readTrainerState(m_source)
                        : readLightningCsv(now.front().path, resting);
        m_readings = now;
        m_readings.front().stamp.inode = resting ? now.front().stamp.inode : 0; // to be read again
        return true;
    }
    if (!hasOnlyGrown(now))
        *this = LogFollower(m_source, m_launches);
    if (m_launches)
        m_history.launches = m_launches();
    for (std::size_t i = 0; i < now.size(); ++i) {
        if (i == m_readings.size())
            m_readings.push_back({now[i].path});
        if (m_readings[i].stamp != now[i].stamp)
            readEvents(m_readings[i], now[i].stamp, progress);
    }
    m_history.sortByStep();
    return true;
}

bool LogFollower::hasOnlyGrown(const std::vector<Reading>& now) const
{
    for (std::size_t i = 0; i < m_readings.size(); ++i) {
        const Reading& before = m_readings[i];
        if (i == now.size() || now[i].path != before.path)
            return false;
        if (now[i].stamp == before.stamp)
            continue;
        // A later file's restart may drop what an earlier file gains, so all are read again.
        if (i + 1 < m_readings.size() || now[i].stamp.inode != before.stamp.inode ||
            bytesBefore(File::openToRead(before.path), before.consumed) != before.lastBytes)
            return false;
    }
    return true;
}

void LogFollower::readEvents(Reading& reading, const FileStamp& stamp, const Progress& progress)
{
    const File file = File::openToRead(reading.path);
    reading.stamp = {.inode = stamp.inode};
    std::string block;
    for (std::uint64_t size = 1 << 18; reading.consumed < stamp.size;) {
        progress.report({msg("Reading the metrics"), static_cast<std::int64_t>(reading.consumed),
                         static_cast<std::int64_t>(stamp.size), ProgressUpdate::Unit::Bytes});
        block.resize(std::min(size, stamp.size - reading.consumed));
        block.resize(file.readAt(reading.consumed, block.data(), block.size()));
        const std::size_t used = m_parser.parse(block, m_history);
        reading.consumed += used;
        reading.lastBytes = bytesBefore(file, reading.consumed);
        if (block.size() < size)
            break;
        size *= used == 0 ? 2 : 1; // for a record such as a large image
    }
    reading.stamp = stamp;
}

} // namespace lathe

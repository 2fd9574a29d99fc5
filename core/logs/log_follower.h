#pragma once

#include "logs/event_parser.h"
#include "logs/log_source.h"

namespace lathe {

/// Incrementally reads a metric log that grows or is replaced. It never writes.
class LogFollower {
public:
    /// Gives the times at which Lathe launched the log's writer, ascending, in seconds since 1970.
    using Launches = std::function<std::vector<double>()>;

    explicit LogFollower(LogSource source, Launches launches = {})
        : m_source(std::move(source)), m_launches(std::move(launches))
    {
    }

    /// Reads what is new, and says whether there was anything. When it throws, because a file is
    /// unreadable or half written, the history stays as it was or has grown.
    bool update(const Progress& progress);

    const MetricHistory& history() const { return m_history; }

private:
    /// How far one file has been read.
    struct Reading {
        Path path;
        FileStamp stamp;
        std::uint64_t consumed = 0;
        std::string lastBytes; ///< those just before `consumed`, to detect a rewritten file
    };

    bool hasOnlyGrown(const std::vector<Reading>& now) const;
    void readEvents(Reading& reading, const FileStamp& stamp, const Progress& progress);

    LogSource m_source;
    Launches m_launches;
    std::vector<Reading> m_readings;
    EventParser m_parser;
    MetricHistory m_history;
};

} // namespace lathe

#pragma once

#include "logs/event_parser.h"
#include "logs/log_source.h"

namespace lathe {

/// Keeps up with a log that grows or is replaced. It only reads.
class LogFollower {
public:
    explicit LogFollower(LogSource source) : m_source(std::move(source)) {}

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
        std::string lastBytes; ///< before `consumed`; they tell a longer copy from another log
    };

    bool hasOnlyGrown(const std::vector<Reading>& now) const;
    void readEvents(Reading& reading, const FileStamp& stamp, const Progress& progress);

    LogSource m_source;
    std::vector<Reading> m_readings;
    EventParser m_parser;
    MetricHistory m_history;
};

} // namespace lathe

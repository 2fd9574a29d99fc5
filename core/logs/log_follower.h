#pragma once

#include "logs/log_reader.h"

namespace lathe {

/// Incrementally reads a metric log that grows or is replaced. It never writes.
class LogFollower {
public:
    /// Gives the times at which Lathe launched the log's writer, ascending, in seconds since 1970.
    using Launches = std::function<std::vector<double>()>;

    explicit LogFollower(LogSource source, Launches launches = {});

    /// Reads what is new, and says whether there was anything. When it throws, because a file is
    /// unreadable or half written, the history stays as it was or has grown.
    bool update(const Progress& progress);

    const MetricHistory& history() const { return m_history; }

private:
    LogSource m_source;
    std::unique_ptr<LogReader> m_reader;
    StampedFiles m_read; ///< the log's files when they were last read to their ends
    MetricHistory m_history;
};

} // namespace lathe

#pragma once

#include "logs/log_follower.h"

namespace lathe {

/// Incrementally reads one log, or the event files of a folder and its subfolders as one log.
class LogTree {
public:
    using Launches = LogFollower::Launches;

    /// Subfolders are read only when `launches` is given.
    explicit LogTree(LogSource source, Launches launches = {})
        : m_source(std::move(source)), m_launches(std::move(launches))
    {
    }

    /// Reads what is new, and returns whether there was anything. See LogFollower::update().
    bool update(const Progress& progress);
    /// The combined history. A metric that continues in a new folder at each launch is one series.
    /// Any other metric that several folders have is prefixed with each folder's path.
    MetricHistory history() const;

private:
    LogSource m_source;
    Launches m_launches;
    std::map<Path, LogFollower> m_followers;
};

} // namespace lathe

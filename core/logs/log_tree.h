#pragma once

#include "logs/found_logs.h"
#include "logs/log_follower.h"

namespace lathe {

/// Incrementally reads one log, or all the logs of a command job's run as one: the event files in
/// its folder and below it, and its FoundLogs.
class LogTree {
public:
    using Launches = LogFollower::Launches;

    /// `launches` is given only for a command job's run.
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
    /// One unreadable log must not hide the others.
    struct FollowedFind {
        LogFollower follower;
        Message problem;
    };

    bool updateFound(const Progress& progress);
    MetricHistory ownHistory() const;
    MetricHistory foundHistory(std::int64_t launch) const;

    LogSource m_source;
    Launches m_launches;
    std::map<Path, LogFollower> m_followers;
    std::map<FoundLog, FollowedFind> m_found;
};

} // namespace lathe

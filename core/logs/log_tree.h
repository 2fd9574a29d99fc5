#pragma once

#include "logs/log_follower.h"

namespace lathe {

/// Keeps up with a log, or with the event files in a folder and all below it as if they were one.
class LogTree {
public:
    enum class Reach { OneLog, Below };

    LogTree(LogSource source, Reach reach) : m_source(std::move(source)), m_reach(reach) {}

    /// As LogFollower::update().
    bool update(const Progress& progress);
    /// A metric that several folders have gets each folder's path before its name.
    MetricHistory history() const;

private:
    LogSource m_source;
    Reach m_reach;
    std::map<Path, LogFollower> m_followers;
};

} // namespace lathe

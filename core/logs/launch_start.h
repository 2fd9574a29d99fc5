#pragma once

#include "logs/found_logs.h"
#include "logs/log_follower.h"

namespace lathe {

/// Notes in a run's .found-logs folder that a launch's program starts now.
void noteLaunchStart(const Path& foundLogs, std::int64_t launch);

/// That time in seconds since 1970, or 0.
double launchStartIn(const Path& foundLogs, std::int64_t launch);

/// Follows a found log. Of an MLflow run that began earlier, it reads only that launch's points.
LogFollower followerOf(const FoundLog& log, const Path& foundLogs);

} // namespace lathe

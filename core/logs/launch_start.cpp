#include "logs/launch_start.h"

#include "base/clock.h"
#include "base/numbers.h"

namespace lathe {
namespace {

Path launchStartFile(const Path& foundLogs, std::int64_t launch)
{
    return foundLogs / (std::to_string(launch) + ".started");
}

} // namespace

void noteLaunchStart(const Path& foundLogs, std::int64_t launch)
{
    createFolders(foundLogs);
    replaceFile(launchStartFile(foundLogs, launch), formatNumber(wallTime()));
}

double launchStartIn(const Path& foundLogs, std::int64_t launch)
{
    const Path file = launchStartFile(foundLogs, launch);
    return pathExists(file) ? parseNumber(readFile(file)).value_or(0) : 0;
}

LogFollower followerOf(const FoundLog& log, const Path& foundLogs)
{
    if (log.source.format != LogSource::Format::Mlflow)
        return LogFollower(log.source);
    return LogFollower(
        log.source, [start = launchStartIn(foundLogs, log.launch)] { return std::vector{start}; });
}

} // namespace lathe

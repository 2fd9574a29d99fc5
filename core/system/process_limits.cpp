#include "system/process_limits.h"
#include <algorithm>
#include <fstream>
#include <sched.h>
#include <sstream>
#include <sys/resource.h>
#include <sys/stat.h>

namespace lathe {
namespace {

constexpr auto handedLimits = {RLIMIT_AS,     RLIMIT_CORE,  RLIMIT_CPU,
                               RLIMIT_DATA,   RLIMIT_FSIZE, RLIMIT_MEMLOCK,
                               RLIMIT_NOFILE, RLIMIT_NPROC, RLIMIT_STACK};

/// Reads the umask from /proc, since umask() cannot read it without changing it for every thread.
mode_t currentUmask()
{
    std::ifstream status("/proc/self/status");
    for (std::string word; status >> word && word != "Umask:";) {
    }
    mode_t mask = 0;
    return status >> std::oct >> mask ? mask : 022;
}

} // namespace

std::string describeLimits()
{
    std::ostringstream text;
    text << currentUmask() << ' ' << getpriority(PRIO_PROCESS, 0);
    for (const auto resource : handedLimits) {
        rlimit limit{};
        getrlimit(resource, &limit);
        text << ' ' << limit.rlim_cur << ' ' << limit.rlim_max;
    }
    cpu_set_t cores{};
    sched_getaffinity(0, sizeof cores, &cores);
    for (int core = 0; core < CPU_SETSIZE; ++core) {
        if (CPU_ISSET(core, &cores))
            text << ' ' << core;
    }
    return text.str();
}

void adoptLimits(const std::string& description)
{
    std::istringstream text(description);
    mode_t mask = 0;
    int niceness = 0;
    if (!(text >> mask >> niceness))
        return;
    umask(mask);
    setpriority(PRIO_PROCESS, 0, niceness);
    for (const auto resource : handedLimits) {
        rlimit wanted{};
        rlimit own{};
        if (!(text >> wanted.rlim_cur >> wanted.rlim_max) || getrlimit(resource, &own) != 0)
            return;
        // The hard limit is never lowered, since the runs that this one starts could not undo that.
        wanted.rlim_max = std::max(wanted.rlim_max, own.rlim_max);
        own.rlim_cur = std::min(wanted.rlim_cur, own.rlim_max);
        if (setrlimit(resource, &wanted) != 0)
            setrlimit(resource, &own);
    }
    cpu_set_t cores{};
    for (int core = 0; text >> core;)
        CPU_SET(core, &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

} // namespace lathe

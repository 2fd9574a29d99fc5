#include "system/memory_limit.h"

#include "base/error.h"
#include "base/numbers.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

namespace lathe {
namespace {

/// The least memory.max of this process's cgroup (version 2) and of those above it.
std::uint64_t cgroupMemoryLimit()
{
    std::uint64_t least = UINT64_MAX;
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        if (!line.starts_with("0::/"))
            continue;
        for (Path group = line.substr(4);; group = group.parent_path()) {
            std::ifstream file("/sys/fs/cgroup" / group / "memory.max");
            if (std::uint64_t bytes = 0; file >> bytes)
                least = std::min(least, bytes);
            if (!group.has_relative_path())
                break;
        }
    }
    return least;
}

std::uint64_t readMemoryLimit()
{
    const auto installed = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
                           static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
    std::uint64_t least = std::min(installed, cgroupMemoryLimit());
    for (const auto resource : {RLIMIT_DATA, RLIMIT_AS}) {
        if (rlimit limit{}; getrlimit(resource, &limit) == 0)
            least = std::min<std::uint64_t>(least, limit.rlim_cur);
    }
    return least;
}

} // namespace

std::uint64_t memoryLimit()
{
    static const std::uint64_t limit = readMemoryLimit();
    return limit;
}

void requireMemoryFor(const Path& file, std::int64_t rows, std::uint64_t bytes)
{
    if (bytes > memoryLimit())
        throw InputError(
            msg("%1 is too large to hold in memory: %2 of it would take more than %3, which is "
                "this process's memory limit. Use fewer rows or columns, or raise the limit.",
                file, countOf(rows, "row"), formatBytes(memoryLimit())));
}

} // namespace lathe

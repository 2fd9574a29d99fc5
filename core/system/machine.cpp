#include "system/machine.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/strings.h"

#include <array>
#include <fstream>
#include <sched.h>
#include <set>
#include <unistd.h>
#include <utility>

namespace lathe {
namespace {

std::string firstLineOf(const std::string& path)
{
    std::string line;
    std::ifstream file(path);
    std::getline(file, line);
    return line;
}

std::string processorField(std::string_view name)
{
    std::ifstream file("/proc/cpuinfo");
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with(name))
            return std::string(trimmed(line.substr(line.find(':') + 1)));
    }
    return {};
}

} // namespace

std::string processorName()
{
    const std::string name = processorField("model name");
    return name.empty() ? "CPU" : name;
}

int usableCores()
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return 1;
    // Hyper-threads share a core's vector units, so the second adds little to a matrix
    // multiplication.
    std::set<std::string> cores;
    for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        const std::string number = std::to_string(cpu);
        const std::string siblings =
            firstLineOf("/sys/devices/system/cpu/cpu" + number + "/topology/thread_siblings_list");
        cores.insert(siblings.empty() || CPU_COUNT(&allowed) <= 4 ? number : siblings);
    }
    std::int64_t count = std::ssize(cores);
    const std::vector<std::string> quota = splitAt(firstLineOf("/sys/fs/cgroup/cpu.max"), ' ');
    const auto granted = parseInteger(quota.front());
    const auto period = parseInteger(quota.back());
    if (granted > 0 && period > 0)
        count = std::min(count, (*granted + *period - 1) / *period);
    // Without a task plugin, nothing binds a Slurm job to the CPUs that it was given.
    if (const auto allocated = parseInteger(environmentVariable("SLURM_CPUS_ON_NODE"));
        allocated > 0)
        count = std::min(count, *allocated);
    return static_cast<int>(count);
}

int threadsFor(std::int64_t option)
{
    return option > 0 ? static_cast<int>(option) : usableCores();
}

bool processorHasBf16()
{
    return processorHas("bf16");
}

bool processorHas(std::string_view feature)
{
    return (processorField("flags") + processorField("Features")).find(feature) !=
           std::string::npos;
}

std::uint64_t peakMemory()
{
    std::ifstream status("/proc/self/status");
    std::uint64_t kilobytes = 0;
    for (std::string word; status >> word && word != "VmHWM:";) {
    }
    status >> kilobytes;
    return kilobytes * 1024;
}

std::string hostName()
{
    std::array<char, 256> name{};
    gethostname(name.data(), name.size() - 1);
    return name.data();
}

double ProcessorLoad::sample()
{
    std::uint64_t busy = 0;
    std::uint64_t total = 0;
    int field = 0;
    for (const std::string& word : splitAt(firstLineOf("/proc/stat"), ' ')) {
        const auto ticks = parseInteger(word);
        if (!ticks || ++field > 8)
            continue;
        const bool idle = field == 4 || field == 5;
        total += static_cast<std::uint64_t>(*ticks);
        busy += idle ? 0 : static_cast<std::uint64_t>(*ticks);
    }
    const auto elapsed = static_cast<double>(total - std::exchange(m_total, total));
    const auto used = static_cast<double>(busy - std::exchange(m_busy, busy));
    return elapsed > 0 ? std::min(used / elapsed, 1.0) : 0;
}

} // namespace lathe

#include "system/run_usage.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "system/machine.h"
#include "system/process_table.h"

#include <atomic>
#include <ctime>
#include <map>
#include <set>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

constexpr double leastSecondsBetweenSamples = 0.1;
constexpr double pauseForEachSecondOfSampling = 250;

std::atomic<std::uint64_t> sampledPeakBytes;

/// The bytes in a /proc line such as "VmHWM:  120 kB"; 0 if `text` has no such field.
std::uint64_t bytesInLine(std::string_view text, const std::string& field)
{
    const std::size_t start = text.find("\n" + field + ":");
    if (start == text.npos)
        return 0;
    text.remove_prefix(start + field.size() + 2);
    const auto kilobytes = parseInteger(trimmed(text.substr(0, text.find(" kB"))));
    return 1024 * static_cast<std::uint64_t>(kilobytes.value_or(0));
}

std::set<int> processesOfThisRun()
{
    const std::string command = readProcessFile(getpid(), "cmdline");
    const std::string name = readProcessFile(getpid(), "comm");
    std::multimap<int, int> children;
    std::vector<int> open;
    for (const ProcessEntry& process : listProcesses()) {
        children.emplace(process.parent, process.pid);
        if (process.name == trimmed(name) && readProcessFile(process.pid, "cmdline") == command)
            open.push_back(process.pid);
    }
    std::set<int> found;
    while (!open.empty()) {
        const int pid = open.back();
        open.pop_back();
        if (!found.insert(pid).second)
            continue;
        for (auto [child, end] = children.equal_range(pid); child != end; ++child)
            open.push_back(child->second);
    }
    return found;
}

/// The user and system time of a process, and of the children that it has waited for.
double processorSecondsOf(int pid)
{
    constexpr std::size_t firstTimeField = 12; // counted from the end of the process's name
    const std::string line = readProcessFile(pid, "stat");
    const std::vector<std::string> fields = splitAt(line.substr(line.rfind(')') + 1), ' ');
    double ticks = 0;
    for (std::size_t i = firstTimeField; i < std::min(firstTimeField + 4, fields.size()); ++i)
        ticks += parseNumber(fields[i]).value_or(0);
    return ticks / static_cast<double>(sysconf(_SC_CLK_TCK));
}

/// The processes' resident bytes. It also raises sampledPeakBytes.
std::uint64_t sampleRunMemory(const std::set<int>& processes)
{
    if (processes.size() < 2) // peakMemory() is exact then
        return bytesInLine(readProcessFile(getpid(), "status"), "VmRSS");
    // A proportional set size (PSS) divides a page among its users, so forks and ranks add up to
    // the whole. Other runs share the libraries too, so mapped files count at least as one process
    // has them.
    std::uint64_t ownBytes = 0;
    std::uint64_t fileShares = 0;
    std::uint64_t mostFileBytes = 0;
    std::uint64_t highestPeak = 0;
    for (const int pid : processes) {
        const std::string status = readProcessFile(pid, "status");
        const std::string shares = readProcessFile(pid, "smaps_rollup");
        const std::uint64_t fileShare = bytesInLine(shares, "Pss_File");
        ownBytes += std::max(bytesInLine(shares, "Pss"), fileShare) - fileShare;
        fileShares += fileShare;
        mostFileBytes = std::max(mostFileBytes, bytesInLine(status, "RssFile"));
        highestPeak = std::max(highestPeak, bytesInLine(status, "VmHWM"));
    }
    const std::uint64_t bytes = ownBytes + std::max(fileShares, mostFileBytes);
    sampledPeakBytes = std::max({sampledPeakBytes.load(), highestPeak, bytes});
    return bytes;
}

double processorSecondsOfThread()
{
    timespec used{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
}

} // namespace

void watchRunUsage(std::function<void(const RunUsage&)> onSample)
{
    std::thread([onSample = std::move(onSample)] {
        for (double cost = 0;;) {
            std::this_thread::sleep_for(std::chrono::duration<double>(
                std::max(leastSecondsBetweenSamples, pauseForEachSecondOfSampling * cost)));
            const double before = processorSecondsOfThread();
            RunUsage usage{processesOfThisRun()};
            usage.memoryBytes = sampleRunMemory(usage.processes);
            for (const int pid : usage.processes)
                usage.processorSeconds += processorSecondsOf(pid);
            onSample(usage);
            cost = processorSecondsOfThread() - before;
        }
    }).detach();
}

double ownProcessorSeconds()
{
    return processorSecondsOf(getpid());
}

std::uint64_t peakRunMemory()
{
    rusage ended{};
    getrusage(RUSAGE_CHILDREN, &ended);
    return std::max({sampledPeakBytes.load(), peakMemory(),
                     1024 * static_cast<std::uint64_t>(ended.ru_maxrss)});
}

} // namespace lathe

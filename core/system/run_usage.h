#pragma once

#include <cstdint>
#include <functional>
#include <set>

namespace lathe {

/// One sample of a run's processes.
struct RunUsage {
    std::set<int> processes;
    double processorSeconds = 0;   ///< that they, and those that have ended, have used so far
    std::uint64_t memoryBytes = 0; ///< resident, with shared pages counted once
};

/// Starts a thread that samples this process's run: each process that has the same command line, as
/// a run's ranks do, and all that those start. It pauses so as to take at most 0.4% of a core.
void watchRunUsage(std::function<void(const RunUsage&)> onSample);

/// This process's share of RunUsage::processorSeconds.
double ownProcessorSeconds();

/// The peak total resident bytes of the processes that watchRunUsage() samples, with shared pages
/// counted once. It is never below the peak of any one of them, however short that was.
std::uint64_t peakRunMemory();

} // namespace lathe

#pragma once

#include <cstdint>

namespace lathe {

/// Starts a thread that samples the memory of this process's run: of each process that has the same
/// command line, as a run's ranks do, and of all that those start. It takes at most a fiftieth of a
/// core.
void watchRunMemory();

/// The peak total resident bytes of the processes that watchRunMemory() samples, with shared pages
/// counted once. It is never below the peak of any one of them, however short that was.
std::uint64_t peakRunMemory();

} // namespace lathe

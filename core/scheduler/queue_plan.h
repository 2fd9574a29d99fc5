#pragma once

#include "scheduler/device_needs.h"
#include <span>

namespace lathe {

/// A run's claim on one machine's devices.
struct Claim {
    DeviceNeeds needs;
    bool isRunning = false;
    std::vector<std::string> gpus; ///< the ids of the GPUs that it has, or is to have
    Message obstacle;              ///< why it waits; empty when it can start
};

/// Gives each claim that is not running its GPUs or its obstacle. Of claims that want the same
/// device the first gets it, so small runs never starve a large one. `gpus` is by id.
void planQueue(std::span<Claim* const> claims, std::int64_t cores,
               const std::map<std::string, Gpu>& gpus);

} // namespace lathe

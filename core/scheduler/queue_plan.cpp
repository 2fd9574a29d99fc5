#include "scheduler/queue_plan.h"
#include "base/numbers.h"
#include <set>

namespace lathe {
namespace {

void planGpus(Claim& claim, const std::map<std::string, Gpu>& gpus, std::set<std::string>& taken)
{
    const DeviceNeeds& needs = claim.needs;
    const Message count = countOf(needs.gpus, "GPU");
    Message obstacle = msg("Waiting for %1", count);
    for (const std::string& id : needs.among) {
        if (std::ssize(claim.gpus) == needs.gpus || taken.contains(id))
            continue;
        const auto gpu = gpus.find(id);
        if (gpu == gpus.end()) {
            obstacle = msg("Waiting for %1. The driver does not show %2", count, id);
            continue;
        }
        const std::uint64_t memory = gpu->second.memoryBytes;
        const std::uint64_t wanted = needs.gpuBytes > 0 ? needs.gpuBytes : memory / 4 * 3;
        if (memory > 0 && gpu->second.usedBytes + wanted > memory) {
            obstacle = msg("Waiting for %1 with %2 free, which other programs hold. "
                           "compute.gpu_memory sets that amount",
                           count, formatBytes(wanted));
            continue;
        }
        claim.gpus.push_back(*taken.insert(id).first);
    }
    if (std::ssize(claim.gpus) < needs.gpus)
        claim.obstacle = obstacle;
}

} // namespace

void planQueue(std::span<Claim* const> claims, std::int64_t cores,
               const std::map<std::string, Gpu>& gpus)
{
    std::int64_t freeCores = cores;
    std::set<std::string> taken;
    for (const Claim* claim : claims) {
        if (!claim->isRunning)
            continue;
        freeCores -= std::min(claim->needs.cores, cores);
        taken.insert(claim->gpus.begin(), claim->gpus.end());
    }
    for (Claim* claim : claims) {
        if (claim->isRunning)
            continue;
        claim->gpus.clear();
        claim->obstacle = {};
        const std::int64_t wanted = std::min(claim->needs.cores, cores);
        freeCores -= wanted;
        if (wanted > 0 && freeCores < 0)
            claim->obstacle = msg("Waiting for %1", countOf(wanted, "core"));
        else
            planGpus(*claim, gpus, taken);
    }
}

} // namespace lathe

#include "options/memory_plan.h"

#include "options/shared_options.h"
#include "system/memory_limit.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr double plannedFractionOfMemory = 0.92; ///< the rest is for fragmentation and a display

} // namespace

TrainingDevice TrainingDevice::of(const ComputeOptions& compute, const Gpu* gpu, std::int64_t ranks,
                                  std::int64_t sharers)
{
    std::uint64_t bytes = gpu != nullptr ? gpu->memoryBytes : memoryLimit();
    if (gpu != nullptr && compute.gpuMemory > 0)
        bytes = std::min(bytes, static_cast<std::uint64_t>(compute.gpuMemory * 1e9));
    return {gpu != nullptr, compute.precisionOn(gpu), ranks, bytes / sharers};
}

MemoryPlan MemoryPlan::make(const MemoryEstimate& estimate, const ComputeOptions& compute,
                            const TrainingDevice& device)
{
    const std::int64_t most = compute.microBatch > 0
                                  ? std::min(compute.microBatch, estimate.batchSize)
                                  : estimate.batchSize;
    const auto isRoomy = [&](std::uint64_t needed) {
        return device.bytes == 0 || static_cast<double>(needed) <=
                                        plannedFractionOfMemory * static_cast<double>(device.bytes);
    };
    const auto largest = [&](bool checkpointing) {
        PassOptions tried{most, checkpointing};
        // The estimate has a floor, below which a smaller micro-batch would only be slower.
        const std::uint64_t floor = estimate.bytes(device, {1, checkpointing});
        for (std::uint64_t needed = 0;
             (needed = estimate.bytes(device, tried)) > floor && !isRoomy(needed);)
            tried.microBatch = halvedMicroBatch(tried.microBatch, estimate.batchSize, device.ranks);
        const std::uint64_t needed = estimate.bytes(device, tried);
        return MemoryPlan{tried, needed, device.bytes == 0 || needed <= device.bytes};
    };
    if (compute.checkpointing != "auto")
        return largest(compute.checkpointing == "yes");
    const MemoryPlan plain = largest(false);
    const double busyTokens = device.isGpu ? 2048 : 256;
    const bool isBusy =
        plain.passes.microBatch == most ||
        static_cast<double>(plain.passes.microBatch) * estimate.tokensPerRow >= busyTokens;
    return isRoomy(plain.bytes) && isBusy ? plain : largest(true);
}

std::int64_t halvedMicroBatch(std::int64_t microBatch, std::int64_t batchSize, std::int64_t ranks)
{
    return (std::min(microBatch, (batchSize + ranks - 1) / ranks) + 1) / 2;
}

Message describePasses(const PassOptions& passes)
{
    return passes.checkpointing
               ? msg("micro-batches of %1 with gradient checkpointing", passes.microBatch)
               : msg("micro-batches of %1", passes.microBatch);
}

} // namespace lathe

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
    const auto isRoomy = [&](std::uint64_t bytes) {
        return device.bytes == 0 || static_cast<double>(bytes) <=
                                        plannedFractionOfMemory * static_cast<double>(device.bytes);
    };
    const auto largest = [&](bool checkpointing) {
        PassOptions passes{most, checkpointing};
        // The estimate has a floor, below which a smaller micro-batch would only be slower.
        const std::uint64_t floor = estimate.bytes(device, {1, checkpointing});
        for (std::uint64_t bytes = 0;
             (bytes = estimate.bytes(device, passes)) > floor && !isRoomy(bytes);)
            passes.microBatch =
                halvedMicroBatch(passes.microBatch, estimate.batchSize, device.ranks);
        const std::uint64_t bytes = estimate.bytes(device, passes);
        return MemoryPlan{passes, bytes, device.bytes == 0 || bytes <= device.bytes};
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

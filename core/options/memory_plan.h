#pragma once

#include "base/message.h"

#include <cstdint>
#include <functional>

namespace lathe {

struct ComputeOptions;
struct Gpu;

/// How a rank works through its shard of a batch.
struct PassOptions {
    std::int64_t microBatch = 1;
    bool checkpointing = false; ///< gradient checkpointing: backward recomputes the activations

    bool operator==(const PassOptions&) const = default;
};

/// What a rank trains on, as far as its memory goes.
struct TrainingDevice {
    bool isGpu = false;
    std::string precision; ///< as compute.precision spells it, and not auto
    std::int64_t ranks = 1;
    std::uint64_t bytes = 0; ///< this rank's part of the device's memory; 0 if unknown

    /// `gpu` is null for the CPU. `sharers` of the `ranks` use this same device.
    static TrainingDevice of(const ComputeOptions& compute, const Gpu* gpu, std::int64_t ranks,
                             std::int64_t sharers);
};

/// A job's estimate of the most memory that one rank takes on its device.
struct MemoryEstimate {
    std::function<std::uint64_t(const TrainingDevice&, const PassOptions&)> bytes;
    std::int64_t batchSize = 1;
    double tokensPerRow = 1;

    explicit operator bool() const { return bytes != nullptr; }
};

/// The passes that fit a device, and the memory that they take.
struct MemoryPlan {
    PassOptions passes;
    std::uint64_t bytes = 0;
    bool fits = true; ///< if not, `passes` are the smallest that there are

    /// Halves the micro-batch until it fits, and prefers gradient checkpointing to one that is too
    /// small to keep the device busy. It goes by the device's size and never by what is free, so a
    /// resume makes the same plan.
    static MemoryPlan make(const MemoryEstimate& estimate, const ComputeOptions& compute,
                           const TrainingDevice& device);
};

/// Half of the rows that a rank takes at once with that micro-batch, rounded up.
std::int64_t halvedMicroBatch(std::int64_t microBatch, std::int64_t batchSize, std::int64_t ranks);

/// Such as "micro-batches of 8 with gradient checkpointing".
Message describePasses(const PassOptions& passes);

} // namespace lathe

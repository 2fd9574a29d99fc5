#pragma once

#include "options/shared_options.h"

#include "engine/distributed/ranks.h"
#include "runs/run_context.h"
#include <ATen/ATen.h>

namespace lathe {

/// The device and the number format that this process computes with.
struct Runtime {
    /// The kind of model, which decides the default precision and evaluation batch size.
    enum class Model { Encoder, Small };

    at::Device device = at::kCPU;
    at::ScalarType precision = at::kFloat; ///< of matrix multiplications; weights stay in fp32
    std::string deviceName;
    int threads = 1;
    std::int64_t evalBatch = 1;
    bool deterministic = true;
    bool flashAttention = false;
    std::optional<Gpu> gpu;
    int sharers = 1; ///< the ranks that use this same device, this one included
    Ranks ranks;

    /// Configures LibTorch for the whole process. Throws if there is a GPU that cannot be used,
    /// unless compute.device is cpu.
    static Runtime start(const ComputeOptions& options, Model model = Model::Encoder,
                         const RankPlace& place = {});
    /// Calls start() for one rank of a run, then blocks until the other ranks have joined.
    static Runtime join(RunContext& run, const ComputeOptions& options,
                        Model model = Model::Encoder);

    /// The most bytes that LibTorch has reserved on the GPU; 0 on a CPU.
    std::uint64_t peakGpuBytes() const;
    /// Seeds the generator that dropout draws from.
    void reseed(std::uint64_t seed) const;
    /// Everything that affects rounding. Runs store it, to tell whether a resume is bit-exact.
    Json setting() const;
    /// The end of the log line "Resumed from ...": whether the resume is bit-exact, or why not.
    std::string exactness(const Json& settingBefore, const Json& settingNow) const;
    /// For the run's log, such as "AMD EPYC in bf16 with 2 threads".
    std::string describe() const;
};

/// "fp32", "bf16", "fp16" or "int8", as compute.precision spells it.
std::string precisionName(at::ScalarType type);

Error scoreIsNotANumber();

} // namespace lathe

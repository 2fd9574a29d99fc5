#pragma once

#include "system/gpus/gpus.h"

namespace lathe {

/// A build of LibTorch for one version of CUDA, and the drivers and GPUs that it runs on.
struct CudaBuild {
    std::string version; ///< of CUDA, such as "12.6"
    int leastDriver = 0;
    int leastCapability = 0; ///< as Gpu::capability
    int mostCapability = 0;
    std::string index; ///< where pip finds it; "" for pip's default build

    /// "cu126" for CUDA 12.6, as in the names of PyTorch's wheels.
    std::string tag() const;
    /// Why this build cannot use the GPU, as a clause; empty if it can.
    Message obstacleFor(const Gpu& gpu, const GpuSurvey& survey) const;
    /// How many of the surveyed GPUs it can use.
    std::int64_t gpusServed(const GpuSurvey& survey) const;

    /// The builds that Lathe can fetch. The first is pip's default.
    static const std::vector<CudaBuild>& all();
    /// Null for a version that is not among all().
    static const CudaBuild* named(const std::string& version);
    /// The build that LATHE_CUDA names, else the first of those that use the most of the machine's
    /// GPUs. Throws InputError for an unknown name.
    static const CudaBuild& forThisMachine();
};

} // namespace lathe

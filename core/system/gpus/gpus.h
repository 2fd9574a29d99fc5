#pragma once

#include "base/files.h"
#include "base/message.h"

#include <optional>
#include <vector>

namespace lathe {

/// An NVIDIA GPU or a MIG instance of one, as its driver reports it.
struct Gpu {
    std::string name;
    std::uint64_t memoryBytes = 0;
    std::uint64_t usedBytes = 0; ///< by all processes
    double load = 0;             ///< utilisation, from 0 to 1
    int capability = 0;          ///< ten times the compute capability; 0 if unknown
    std::string id;              ///< as CUDA_VISIBLE_DEVICES takes it: the UUID, where there is one
    int number = 0;              ///< its index among the GPUs that this process sees

    /// Whether it is Ampere or later, and so has bf16 and FlashAttention.
    bool hasBf16() const { return capability >= 80; }
    bool isMigInstance() const { return id.starts_with("MIG-"); }
};

/// The GPUs that this process may use, or why there are none.
struct GpuSurvey {
    std::vector<Gpu> gpus;
    std::string driver;
    int cudaMajor = 0; ///< the newest CUDA that the driver serves; 0 if unknown
    Message problem;
    /// The machine has a GPU, the user has not hidden it, and yet `gpus` is empty.
    bool isFault = false;
    /// Whether each of the machine's GPUs has the same index for CUDA as for NVML.
    bool hasPlainIndices = true;
};

/// The GPUs that CUDA would show this process, in the order of their PCI addresses.
GpuSurvey surveyGpus();
/// The GPUs that CUDA would show without CUDA_VISIBLE_DEVICES. A lost GPU is left out, and one in
/// MIG mode counts as its first instance.
GpuSurvey surveyAllGpus();
/// Finds a GPU by its Gpu::id, even one that CUDA_VISIBLE_DEVICES hides.
std::optional<Gpu> findGpu(const std::string& id);

/// Whether a folder such as /sys/bus/pci/devices lists a display controller by NVIDIA.
bool listsNvidiaCard(const Path& pciDevices);

} // namespace lathe

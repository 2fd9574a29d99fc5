#pragma once

#include "base/message.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace lathe {

/// An NVIDIA GPU, as its driver reports it.
struct Gpu {
    std::string name;
    std::uint64_t memoryBytes = 0;
    std::uint64_t usedBytes = 0; ///< by all processes
    double load = 0;             ///< utilisation, from 0 to 1
    int computeMajor = 0;        ///< compute capability; 8 has bf16 and flash attention
    std::string id;              ///< as CUDA_VISIBLE_DEVICES takes it: the UUID, where there is one
    int number = 0;              ///< its index among the GPUs that this process sees
};

/// The GPUs that this process may use, or why there are none.
struct GpuSurvey {
    std::vector<Gpu> gpus;
    std::string driver;
    Message problem;
};

/// Asks NVML, which is loaded at run time, so that Lathe starts on machines without it.
GpuSurvey surveyGpus();
/// Finds a GPU by its index or UUID, even one that CUDA_VISIBLE_DEVICES hides.
std::optional<Gpu> findGpu(const std::string& id);

std::string processorName();
/// The cores that this process may use, counting a container's quota.
int usableCores();
/// Whether the processor has instructions for bf16 matrix multiplication.
bool processorHasBf16();
/// Whether any of the processor's flags in /proc/cpuinfo contains `feature`.
bool processorHas(std::string_view feature);

/// The most bytes that this process has had resident.
std::uint64_t peakMemory();
std::string hostName();

/// Measures how busy the processor was between one call and the next.
class ProcessorLoad {
public:
    /// The utilisation of all cores since the previous call, from 0 to 1.
    double sample();

private:
    std::uint64_t m_busy = 0;
    std::uint64_t m_total = 0;
};

} // namespace lathe

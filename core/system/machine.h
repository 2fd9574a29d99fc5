#pragma once

#include <cstdint>
#include <string>

namespace lathe {

std::string processorName();
/// The cores that this process may use, counting a container's quota.
int usableCores();
/// The threads for an option such as compute.threads, where 0 is every usable core.
int threadsFor(std::int64_t option);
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

#pragma once

#include <optional>
#include <string>

// NVIDIA's management library. It is loaded at run time, so that Lathe starts without it.
namespace lathe {

/// The address of an NVML function; null if it or the library is missing.
void* nvmlFunction(const char* name);

/// Calls an NVML function by name, and says whether it succeeded.
template <typename... Arguments>
bool callNvml(const char* name, Arguments... arguments)
{
    const auto function = reinterpret_cast<int (*)(Arguments...)>(nvmlFunction(name));
    return function != nullptr && function(arguments...) == 0;
}

enum class NvmlState { Ready, NoLibrary, DriverNotLoaded, VersionMismatch, Failed };

/// Initialises NVML. A failure is retried, since a long-lived process may start before the driver.
NvmlState startNvml();

/// NVML's handle of the GPU or MIG instance with that whole UUID, or with that index of NVML's.
std::optional<void*> nvmlDevice(const std::string& id);

} // namespace lathe

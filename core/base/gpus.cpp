#include "base/files.h"
#include "base/machine.h"
#include "base/numbers.h"
#include "base/strings.h"

#include <array>
#include <dlfcn.h>

namespace lathe {
namespace {

/// Calls an NVML function by name, and says whether it succeeded.
template <typename... Arguments>
bool callNvml(void* library, const char* name, Arguments... arguments)
{
    const auto function = reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name));
    return function != nullptr && function(arguments...) == 0;
}

Gpu describeGpu(void* library, void* device)
{
    std::array<char, 96> name{};
    std::array<unsigned long long, 3> memory{}; // total, free, used
    std::array<unsigned, 2> utilisation{};      // cores, memory
    int major = 0;
    int minor = 0;
    callNvml(library, "nvmlDeviceGetName", device, name.data(), unsigned{name.size()});
    callNvml(library, "nvmlDeviceGetMemoryInfo", device, memory.data());
    callNvml(library, "nvmlDeviceGetUtilizationRates", device, utilisation.data());
    callNvml(library, "nvmlDeviceGetCudaComputeCapability", device, &major, &minor);
    return {name.data(), memory[0], memory[2], utilisation[0] / 100.0, major};
}

/// NVML ignores CUDA_VISIBLE_DEVICES, so apply it here: a list of numbers or of UUIDs.
std::vector<void*> visibleDevices(void* library)
{
    std::vector<std::string> names;
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES")) {
        names = splitAt(visible, ',');
    } else {
        unsigned count = 0;
        callNvml(library, "nvmlDeviceGetCount_v2", &count);
        for (unsigned i = 0; i < count; ++i)
            names.push_back(std::to_string(i));
    }
    std::vector<void*> devices;
    for (const std::string& name : names) {
        void* device = nullptr;
        const auto index = parseInteger(trimmed(name));
        const bool found =
            index ? callNvml(library, "nvmlDeviceGetHandleByIndex_v2",
                             static_cast<unsigned>(*index), &device)
                  : callNvml(library, "nvmlDeviceGetHandleByUUID", name.c_str(), &device);
        if (!found)
            break;
        devices.push_back(device);
    }
    return devices;
}

} // namespace

GpuSurvey surveyGpus()
{
    static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    static const bool ready = library != nullptr && callNvml(library, "nvmlInit_v2");
    if (!ready)
        return {.problem = library == nullptr
                               ? "no NVIDIA driver is installed (libnvidia-ml.so.1 is missing)"
                               : "the NVIDIA driver is not running; see what nvidia-smi says"};
    GpuSurvey survey;
    std::array<char, 80> driver{};
    callNvml(library, "nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size()});
    survey.driver = driver.data();
    for (void* device : visibleDevices(library))
        survey.gpus.push_back(describeGpu(library, device));
    if (survey.gpus.empty())
        survey.problem = "the NVIDIA driver shows no GPU; check CUDA_VISIBLE_DEVICES";
    return survey;
}

} // namespace lathe

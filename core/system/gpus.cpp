#include "base/files.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "system/machine.h"

#include <array>
#include <atomic>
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

void* nvmlLibrary()
{
    static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    return library;
}

/// Initialises NVML. A failure is retried, since a long-lived process may start before the driver.
bool nvmlIsReady()
{
    static std::atomic<bool> ready;
    return ready || (ready = nvmlLibrary() != nullptr && callNvml(nvmlLibrary(), "nvmlInit_v2"));
}

/// NVML ignores CUDA_VISIBLE_DEVICES, so apply it here: a list of numbers or of UUIDs.
std::vector<std::string> visibleGpuIds()
{
    if (const char* visible = std::getenv("CUDA_VISIBLE_DEVICES"))
        return splitAt(visible, ',');
    unsigned count = 0;
    callNvml(nvmlLibrary(), "nvmlDeviceGetCount_v2", &count);
    std::vector<std::string> ids(count);
    for (unsigned i = 0; i < count; ++i)
        ids[i] = std::to_string(i);
    return ids;
}

} // namespace

std::optional<Gpu> findGpu(const std::string& id)
{
    void* library = nvmlLibrary();
    void* device = nullptr;
    const auto index = parseInteger(trimmed(id));
    if (!nvmlIsReady() ||
        !(index ? callNvml(library, "nvmlDeviceGetHandleByIndex_v2", static_cast<unsigned>(*index),
                           &device)
                : callNvml(library, "nvmlDeviceGetHandleByUUID", id.c_str(), &device)))
        return std::nullopt;

    std::array<char, 96> name{};
    std::array<char, 96> uuid{};
    std::array<unsigned long long, 3> memory{}; // total, free, used
    std::array<unsigned, 2> utilisation{};      // cores, memory
    int major = 0;
    int minor = 0;
    callNvml(library, "nvmlDeviceGetName", device, name.data(), unsigned{name.size()});
    callNvml(library, "nvmlDeviceGetMemoryInfo", device, memory.data());
    callNvml(library, "nvmlDeviceGetUtilizationRates", device, utilisation.data());
    callNvml(library, "nvmlDeviceGetCudaComputeCapability", device, &major, &minor);
    const bool hasUuid =
        callNvml(library, "nvmlDeviceGetUUID", device, uuid.data(), unsigned{uuid.size()});
    return Gpu{name.data(), memory[0],
               memory[2],   utilisation[0] / 100.0,
               major,       hasUuid ? uuid.data() : id};
}

GpuSurvey surveyGpus()
{
    void* library = nvmlLibrary();
    if (!nvmlIsReady())
        return {.problem = library == nullptr
                               ? msg("no NVIDIA driver is installed (libnvidia-ml.so.1 is missing)")
                               : msg("the NVIDIA driver is not running; see what nvidia-smi says")};
    GpuSurvey survey;
    std::array<char, 80> driver{};
    callNvml(library, "nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size()});
    survey.driver = driver.data();
    for (const std::string& id : visibleGpuIds()) {
        std::optional<Gpu> gpu = findGpu(id);
        if (!gpu)
            break;
        gpu->number = static_cast<int>(survey.gpus.size());
        survey.gpus.push_back(*gpu);
    }
    if (survey.gpus.empty())
        survey.problem = msg("the NVIDIA driver shows no GPU; check CUDA_VISIBLE_DEVICES");
    return survey;
}

} // namespace lathe

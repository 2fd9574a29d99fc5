#include "system/gpus/nvml.h"

#include "base/numbers.h"

#include <atomic>
#include <dlfcn.h>

namespace lathe {

void* nvmlFunction(const char* name)
{
    static void* const library = dlopen("libnvidia-ml.so.1", RTLD_NOW);
    return library == nullptr ? nullptr : dlsym(library, name);
}

NvmlState startNvml()
{
    constexpr int driverNotLoaded = 9;
    constexpr int versionMismatch = 18;
    static std::atomic<bool> ready;
    const auto start = reinterpret_cast<int (*)()>(nvmlFunction("nvmlInit_v2"));
    if (start == nullptr)
        return NvmlState::NoLibrary;
    switch (ready ? 0 : start()) {
    case 0:
        ready = true;
        return NvmlState::Ready;
    case driverNotLoaded:
        return NvmlState::DriverNotLoaded;
    case versionMismatch:
        return NvmlState::VersionMismatch;
    default:
        return NvmlState::Failed;
    }
}

std::optional<void*> nvmlDevice(const std::string& id)
{
    void* device = nullptr;
    const auto index = parseInteger(id);
    if (startNvml() != NvmlState::Ready ||
        !(index ? callNvml("nvmlDeviceGetHandleByIndex_v2", static_cast<unsigned>(*index), &device)
                : callNvml("nvmlDeviceGetHandleByUUID", id.c_str(), &device)))
        return std::nullopt;
    return device;
}

} // namespace lathe

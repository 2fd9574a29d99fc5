// Stands in for NVML. Each line of the file FAKE_GPUS is a GPU: its total GB, the GB in use, and
// optionally ten times its compute capability, and then "lost" or "mig" (with two instances).
// Each line of FAKE_GPU_PROCESSES is a process on one: the GPU's number, the process id, and its
// GB. FAKE_DRIVER is the driver's version, and FAKE_NVML_ERROR the code with which NVML fails to
// start. The UUIDs are GPU-0, GPU-1 and so on, each followed by FAKE_UUID_END.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

namespace {

struct FakeMemory {
    unsigned long long total;
    unsigned long long free;
    unsigned long long used;
};

struct FakeProcess {
    unsigned pid;
    unsigned long long bytes;
    unsigned gpuInstance;
    unsigned computeInstance;
};

constexpr unsigned long long gigabyte = 1'000'000'000;

struct FakeGpu {
    unsigned long long total = 0;
    unsigned long long used = 0;
    int capability = 0;
    std::string state;
};

/// The handle of a GPU is its number. That of its MIG instance N is (N + 1) times this more.
constexpr std::uintptr_t instanceStep = 100;
constexpr int invalidArgument = 2;

std::string fakeVariable(const char* name)
{
    const char* value = std::getenv(name);
    return value == nullptr ? "" : value;
}

std::vector<FakeGpu> fakeGpus()
{
    std::vector<FakeGpu> gpus;
    std::ifstream file(fakeVariable("FAKE_GPUS"));
    for (std::string line; std::getline(file, line);) {
        FakeGpu& gpu = gpus.emplace_back();
        std::istringstream(line) >> gpu.total >> gpu.used >> gpu.capability >> gpu.state;
    }
    return gpus;
}

std::string uuidOf(std::uintptr_t handle)
{
    return (handle < instanceStep ? "GPU-" : "MIG-") + std::to_string(handle) +
           fakeVariable("FAKE_UUID_END");
}

int answerWith(const std::string& text, char* buffer, unsigned size)
{
    return std::snprintf(buffer, size, "%s", text.c_str()) > 0 ? 0 : invalidArgument;
}

} // namespace

// 0 is success.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2()
{
    return static_cast<int>(std::strtol(fakeVariable("FAKE_NVML_ERROR").c_str(), nullptr, 10));
}

int nvmlSystemGetDriverVersion(char* version, unsigned size)
{
    return answerWith(fakeVariable("FAKE_DRIVER"), version, size);
}

int nvmlDeviceGetCount_v2(unsigned* count)
{
    *count = fakeGpus().size();
    return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, std::uintptr_t* handle)
{
    constexpr int gpuIsLost = 15;
    const std::vector<FakeGpu> gpus = fakeGpus();
    *handle = index;
    return index >= gpus.size() ? invalidArgument : gpus[index].state == "lost" ? gpuIsLost : 0;
}

int nvmlDeviceGetHandleByUUID(const char* uuid, std::uintptr_t* handle)
{
    const std::uintptr_t named = std::strlen(uuid) > 4 ? std::strtoul(uuid + 4, nullptr, 10) : 0;
    const int status = nvmlDeviceGetHandleByIndex_v2(named % instanceStep, handle);
    *handle = named;
    return uuidOf(named) == uuid ? status : invalidArgument;
}

int nvmlDeviceGetUUID(std::uintptr_t handle, char* uuid, unsigned size)
{
    return answerWith(uuidOf(handle), uuid, size);
}

int nvmlDeviceGetName(std::uintptr_t handle, char* name, unsigned size)
{
    return answerWith("Card " + std::to_string(handle), name, size);
}

int nvmlDeviceGetCudaComputeCapability(std::uintptr_t handle, int* major, int* minor)
{
    const std::vector<FakeGpu> gpus = fakeGpus();
    if (handle >= gpus.size())
        return invalidArgument;
    *major = gpus[handle].capability / 10;
    *minor = gpus[handle].capability % 10;
    return 0;
}

int nvmlDeviceGetMigMode(std::uintptr_t handle, unsigned* current, unsigned* pending)
{
    const std::vector<FakeGpu> gpus = fakeGpus();
    *current = *pending = handle < gpus.size() && gpus[handle].state == "mig" ? 1 : 0;
    return 0;
}

int nvmlDeviceGetMaxMigDeviceCount(std::uintptr_t, unsigned* count)
{
    *count = 7;
    return 0;
}

int nvmlDeviceGetMigDeviceHandleByIndex(std::uintptr_t handle, unsigned index,
                                        std::uintptr_t* instance)
{
    *instance = handle + (index + 1) * instanceStep;
    return index < 2 ? 0 : invalidArgument;
}

int nvmlDeviceGetDeviceHandleFromMigDeviceHandle(std::uintptr_t instance, std::uintptr_t* handle)
{
    *handle = instance % instanceStep;
    return instance >= instanceStep ? 0 : invalidArgument;
}

int nvmlDeviceGetMemoryInfo(std::uintptr_t handle, FakeMemory* memory)
{
    const std::vector<FakeGpu> gpus = fakeGpus();
    if (handle % instanceStep >= gpus.size())
        return invalidArgument;
    const FakeGpu& gpu = gpus[handle % instanceStep];
    const unsigned long long unit = handle < instanceStep ? gigabyte : gigabyte / 2;
    *memory = {gpu.total * unit, (gpu.total - gpu.used) * unit, gpu.used * unit};
    return 0;
}

int nvmlDeviceGetComputeRunningProcesses_v2(std::uintptr_t handle, unsigned* count,
                                            FakeProcess* processes)
{
    const char* path = std::getenv("FAKE_GPU_PROCESSES");
    std::ifstream file(path == nullptr ? "" : path);
    const unsigned room = *count;
    *count = 0;
    for (unsigned gpu = 0, pid = 0, held = 0; *count < room && file >> gpu >> pid >> held;) {
        if (gpu == handle)
            processes[(*count)++] = {pid, held * gigabyte, 0, 0};
    }
    return 0;
}
}
// NOLINTEND(readability-identifier-naming)

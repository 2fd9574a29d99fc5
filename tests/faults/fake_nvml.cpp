// Stands in for NVML. Each line of the file FAKE_GPUS is a GPU: its total GB, and the GB in use.
// Each line of FAKE_GPU_PROCESSES is a process on one: the GPU's number, the process id, and its
// GB.

#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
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

std::vector<FakeMemory> fakeGpus()
{
    std::vector<FakeMemory> gpus;
    const char* path = std::getenv("FAKE_GPUS");
    std::ifstream file(path == nullptr ? "" : path);
    for (unsigned long long total = 0, used = 0; file >> total >> used;)
        gpus.push_back({total * gigabyte, (total - used) * gigabyte, used * gigabyte});
    return gpus;
}

} // namespace

// A handle is the GPU's number, and 0 is success.
// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int nvmlInit_v2()
{
    return 0;
}

int nvmlDeviceGetCount_v2(unsigned* count)
{
    *count = fakeGpus().size();
    return 0;
}

int nvmlDeviceGetHandleByIndex_v2(unsigned index, std::uintptr_t* handle)
{
    *handle = index;
    return index < fakeGpus().size() ? 0 : 2;
}

int nvmlDeviceGetHandleByUUID(const char* uuid, std::uintptr_t* handle)
{
    return std::strncmp(uuid, "GPU-", 4) == 0
               ? nvmlDeviceGetHandleByIndex_v2(std::strtoul(uuid + 4, nullptr, 10), handle)
               : 2;
}

int nvmlDeviceGetUUID(std::uintptr_t handle, char* uuid, unsigned size)
{
    return std::snprintf(uuid, size, "GPU-%zu", handle) > 0 ? 0 : 2;
}

int nvmlDeviceGetMemoryInfo(std::uintptr_t handle, FakeMemory* memory)
{
    const std::vector<FakeMemory> gpus = fakeGpus();
    if (handle >= gpus.size())
        return 2;
    *memory = gpus[handle];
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

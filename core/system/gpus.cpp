#include "base/files.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "system/gpu_users.h"
#include "system/machine.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <dlfcn.h>
#include <fstream>
#include <map>
#include <pwd.h>
#include <unistd.h>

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

/// NVML's handle of the GPU with that index or UUID.
std::optional<void*> nvmlDevice(const std::string& id)
{
    void* library = nvmlLibrary();
    void* device = nullptr;
    const auto index = parseInteger(trimmed(id));
    if (!nvmlIsReady() ||
        !(index ? callNvml(library, "nvmlDeviceGetHandleByIndex_v2", static_cast<unsigned>(*index),
                           &device)
                : callNvml(library, "nvmlDeviceGetHandleByUUID", id.c_str(), &device)))
        return std::nullopt;
    return device;
}

/// The bytes that each process holds on the GPU, by process id.
std::map<unsigned, std::uint64_t> gpuProcesses(void* device)
{
    struct NvmlProcess {
        unsigned pid;
        unsigned long long bytes; ///< all ones if the driver does not know
        std::array<unsigned, 2> migInstance;
    };
    std::map<unsigned, std::uint64_t> held;
    // A process that both computes and draws is in both lists, with the same memory.
    for (const char* list :
         {"nvmlDeviceGetComputeRunningProcesses_v2", "nvmlDeviceGetGraphicsRunningProcesses_v2"}) {
        std::vector<NvmlProcess> processes(1024);
        auto count = static_cast<unsigned>(processes.size());
        if (!callNvml(nvmlLibrary(), list, device, &count, processes.data()))
            continue;
        processes.resize(std::min<std::size_t>(count, processes.size()));
        for (const NvmlProcess& process : processes)
            held[process.pid] = process.bytes == ~0ULL ? 0 : process.bytes;
    }
    return held;
}

/// The first line of a file in /proc that contains `text`, or "".
std::string procLineWith(const Path& file, std::string_view text)
{
    std::ifstream lines(file);
    for (std::string line; std::getline(lines, line);) {
        if (line.find(text) != std::string::npos)
            return line;
    }
    return {};
}

/// The user of a process that NVML lists, unless /proc hides it.
std::optional<uid_t> ownerOfGpuProcess(unsigned pid)
{
    const Path process = Path("/proc") / std::to_string(pid);
    // NVML gives the host's process ids, which inside a container may name unrelated processes. The
    // kernel gives the host's PID namespace this fixed number.
    std::error_code unreadable;
    if (std::filesystem::read_symlink("/proc/self/ns/pid", unreadable) != "pid:[4026531836]" &&
        procLineWith(process / "maps", "nvidia").empty())
        return std::nullopt;
    const std::vector<std::string> fields =
        splitAt(procLineWith(process / "status", "Uid:\t"), '\t');
    const auto user =
        fields.size() == 5 && fields[0] == "Uid:" ? parseInteger(fields[1]) : std::nullopt;
    return user ? std::optional(static_cast<uid_t>(*user)) : std::nullopt;
}

std::string loginNameOf(uid_t user)
{
    passwd entry{};
    passwd* found = nullptr;
    std::array<char, 4096> strings{};
    getpwuid_r(user, &entry, strings.data(), strings.size(), &found);
    return found != nullptr ? found->pw_name : std::to_string(user);
}

} // namespace

std::vector<GpuUser> gpuUsers(const std::string& id)
{
    const std::optional<void*> device = nvmlDevice(id);
    if (!device)
        return {};
    std::map<std::optional<uid_t>, std::uint64_t> held;
    for (const auto& [pid, bytes] : gpuProcesses(*device))
        held[ownerOfGpuProcess(pid)] += bytes;
    std::vector<GpuUser> users;
    users.reserve(held.size());
    for (const auto& [user, bytes] : held)
        users.push_back({user ? loginNameOf(*user) : "", user == getuid(), bytes});
    std::ranges::stable_sort(users, std::greater<>(), &GpuUser::bytes);
    return users;
}

std::optional<Gpu> findGpu(const std::string& id)
{
    const std::optional<void*> found = nvmlDevice(id);
    if (!found)
        return std::nullopt;
    void* library = nvmlLibrary();
    void* device = *found;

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

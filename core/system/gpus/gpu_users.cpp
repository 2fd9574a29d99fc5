#include "system/gpus/gpu_users.h"

#include "base/files.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "system/gpus/nvml.h"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <pwd.h>
#include <unistd.h>

namespace lathe {
namespace {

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
        if (!callNvml(list, device, &count, processes.data()))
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

std::optional<std::uint64_t> gpuBytesOf(const std::string& id, const std::set<int>& processes)
{
    const std::optional<void*> device = nvmlDevice(id);
    std::optional<std::uint64_t> own;
    bool knowsIds = false;
    for (const auto& [pid, bytes] :
         device ? gpuProcesses(*device) : std::map<unsigned, std::uint64_t>()) {
        if (processes.contains(static_cast<int>(pid)))
            own = own.value_or(0) + bytes;
        knowsIds = knowsIds || ownerOfGpuProcess(pid);
    }
    return own || !knowsIds ? own : 0;
}

} // namespace lathe

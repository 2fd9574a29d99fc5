// Preloaded into the worker, so that a test can make a fault strike at an exact moment.
//
// FAULT="ACTION CALL TEXT COUNT" acts on the COUNT-th write or rename of a path that contains TEXT:
//   kill    SIGKILL, just after it       freeze  SIGSTOP, just after it
//   full    it and all later writes to files fail as on a full disk
//   slow    it and all later such calls take 10 ms longer
// FAULT="cosine tanh - COUNT" makes LibTorch's COUNT-th tanh a cosine, as faulty hardware might.

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <dlfcn.h>
#include <fstream>
#include <sstream>
#include <string>
#include <unistd.h>

namespace {

struct Fault {
    std::string action;
    std::string call;
    std::string text;
    int count = 0;
};

std::atomic<int> matchesSeen;

Fault& fault()
{
    static Fault parsed = [] {
        Fault read;
        const char* text = std::getenv("FAULT");
        std::string command;
        std::getline(std::ifstream("/proc/self/cmdline"), command);
        const bool works = command.find(std::string("lathe\0work\0", 11)) != std::string::npos;
        if (text != nullptr &&
            (works || std::string(program_invocation_short_name) == "lathe-worker"))
            std::istringstream(text) >> read.action >> read.call >> read.text >> read.count;
        return read;
    }();
    return parsed;
}

template <typename Call>
auto withFault(const std::string& call, const std::string& path, Call real) -> decltype(real())
{
    Fault& planned = fault();
    const bool matches = call == planned.call && path.find(planned.text) != std::string::npos;
    const int seen = matchesSeen += matches ? 1 : 0;
    const bool due = seen >= planned.count;
    if (due && planned.action == "full" && call == "write" && path.starts_with('/')) {
        errno = ENOSPC;
        return -1;
    }
    const auto result = real();
    if (due && matches && planned.action == "slow")
        usleep(10'000);
    else if (matches && seen == planned.count)
        std::raise(planned.action == "kill" ? SIGKILL : SIGSTOP);
    return result;
}

} // namespace

extern "C" ssize_t write(int descriptor, const void* bytes, size_t count)
{
    static const auto real = reinterpret_cast<decltype(&write)>(dlsym(RTLD_NEXT, "write"));
    std::array<char, 4096> path{};
    const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
    if (readlink(link.c_str(), path.data(), path.size() - 1) < 0)
        path[0] = '\0';
    return withFault("write", path.data(), [&] { return real(descriptor, bytes, count); });
}

extern "C" int rename(const char* from, const char* to) noexcept
{
    static const auto real = reinterpret_cast<decltype(&rename)>(dlsym(RTLD_NEXT, "rename"));
    return withFault("rename", to, [&] { return real(from, to); });
}

/// Passed and returned as at::Tensor is: one pointer, in a type that is not trivial.
struct TensorHandle {
    TensorHandle(const TensorHandle&);
    void* pointer;
};

TensorHandle faultyTanh(const TensorHandle& input) asm("_ZN2at4_ops4tanh4callERKNS_6TensorE");

TensorHandle faultyTanh(const TensorHandle& input)
{
    const bool due = fault().call == "tanh" && ++matchesSeen == fault().count;
    const char* name =
        due ? "_ZN2at4_ops3cos4callERKNS_6TensorE" : "_ZN2at4_ops4tanh4callERKNS_6TensorE";
    return reinterpret_cast<decltype(&faultyTanh)>(dlsym(RTLD_NEXT, name))(input);
}

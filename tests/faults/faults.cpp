// Preloaded into the worker, so that a test can make a fault strike at an exact moment.
//
// FAULT="ACTION CALL TEXT COUNT" acts on the COUNT-th write or rename of a path that contains TEXT:
//   kill    SIGKILL, just after it       freeze  SIGSTOP, just after it
//   full    it and all later writes to files fail as on a full disk
//   slow    it and all later such calls take 10 ms longer
// A $ at the end of TEXT stands for the end of the path.
// FAULT="cosine tanh - COUNT" makes LibTorch's COUNT-th tanh a cosine, as faulty hardware might.
// FAULT="refuse allocation RANK BYTES" denies that rank, or "all", every tensor of BYTES or more.
// FAULT="hang tanh RANK COUNT" makes that rank's COUNT-th tanh never return, as a stuck GPU would.
// FAULT_HOST=NAME gives every program that host name.
// The campaign's faults, which span all the processes of a run, are in moments.h.

#include "moments.h"

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <dlfcn.h>
#include <fstream>
#include <sstream>
#include <string>
#include <sys/stat.h>
#include <unistd.h>
#include <utility>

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
    const bool matches =
        call == planned.call && (path + "$").find(planned.text) != std::string::npos;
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

bool isFaultyRank()
{
    const char* rank = std::getenv("RANK");
    return fault().text == "all" || (rank != nullptr && fault().text == rank);
}

std::string pathOf(int descriptor)
{
    std::array<char, 4096> path{};
    const std::string link = "/proc/self/fd/" + std::to_string(descriptor);
    return readlink(link.c_str(), path.data(), path.size() - 1) < 0 ? "" : path.data();
}

} // namespace

// The C library's function that the enclosing one stands in for.
#define REAL(name) reinterpret_cast<decltype(&(name))>(dlsym(RTLD_NEXT, #name))

extern "C" ssize_t write(int descriptor, const void* bytes, size_t count)
{
    static const auto real = REAL(write);
    const std::string path = pathOf(descriptor);
    return withFault("write", path, [&] {
        return Moments::here().write(path, count,
                                     [&](size_t part) { return real(descriptor, bytes, part); });
    });
}

extern "C" ssize_t pwrite(int descriptor, const void* bytes, size_t count, off_t offset)
{
    static const auto real = REAL(pwrite);
    struct stat status {};
    fstat(descriptor, &status);
    return Moments::here().write(
        pathOf(descriptor), count,
        [&](size_t part) { return real(descriptor, bytes, part, offset); },
        std::max(0L, status.st_size - offset));
}

extern "C" ssize_t pwrite64(int descriptor, const void* bytes, size_t count, off64_t offset)
{
    return pwrite(descriptor, bytes, count, offset);
}

extern "C" int rename(const char* from, const char* to) noexcept
{
    static const auto real = REAL(rename);
    return withFault("rename", to, [&] {
        return Moments::here().change("rename", to, [&] { return real(from, to); });
    });
}

extern "C" int mkdir(const char* path, mode_t mode) noexcept
{
    static const auto real = REAL(mkdir);
    return Moments::here().change("mkdir", path, [&] { return real(path, mode); });
}

extern "C" int remove(const char* path) noexcept
{
    static const auto real = REAL(remove);
    return Moments::here().change("remove", path, [&] { return real(path); });
}

/// The worker allocates its tensors with this.
void* operator new(size_t size, const std::nothrow_t& tag) noexcept
{
    static const auto real = reinterpret_cast<void* (*)(size_t, const std::nothrow_t&)>(
        dlsym(RTLD_NEXT, "_ZnwmRKSt9nothrow_t"));
    const bool refuses = fault().call == "allocation" && isFaultyRank() &&
                         std::cmp_greater_equal(size, fault().count);
    return refuses ? nullptr : real(size, tag);
}

extern "C" int gethostname(char* name, size_t size) noexcept
{
    const char* other = std::getenv("FAULT_HOST");
    if (other == nullptr)
        return REAL(gethostname)(name, size);
    return std::snprintf(name, size, "%s", other) > 0 ? 0 : -1;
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
    while (due && fault().action == "hang" && isFaultyRank())
        pause();
    const char* name = due && fault().action == "cosine" ? "_ZN2at4_ops3cos4callERKNS_6TensorE"
                                                         : "_ZN2at4_ops4tanh4callERKNS_6TensorE";
    return reinterpret_cast<decltype(&faultyTanh)>(dlsym(RTLD_NEXT, name))(input);
}

#pragma once

#include "logs/capture_module/preloading.h"

#include <atomic>
#include <cerrno>

// This library is preloaded into a command job's processes when the project's code has changed
// since the launch. A call that names a changed or deleted file gets that file as it was, also to
// write, rename or remove it, so the user's edit is safe. Every other file is used as it is.
//
// LATHE_LAUNCH_TIME_FILES names a folder that runs/provenance/launch_time_files.cpp makes:
// - root/ has those files at their absolute paths, and a dangling link for each file to hide;
// - names has the last part of each such path and of its folders, between slashes.
//
// The C library's headers declare the replaced functions too, so they are named as symbols.
namespace lathe::preloading {

/// The folder root/; "" if there is nothing to do.
const char* storedRoot();

/// The type of a file itself, as in st_mode; 0 if there is none.
mode_t typeOf(int folder, const char* path);

/// Whether a stored file or folder has this path's last name. It asks the kernel nothing.
bool mayBeStored(const char* path);

enum class Use { Existing, Creating };

/// The absolute path of what stands for `path`, or "" if that is used as it is. That of a hidden
/// file leads nowhere, unless it is to be created.
PathText storedPathOf(int folder, const char* path, Use use);

/// Hides the user's file once the stored one at this path has been removed or renamed.
void hideAt(const char* storedPath);

template <typename Call>
__attribute__((noinline)) auto withStoredPath(int folder, const char* path, Use use,
                                              const Call& call)
{
    const PathText stored = storedPathOf(folder, path, use);
    return call(stored.text().empty() ? path : stored.data());
}

/// Calls `call` with `path` itself, or with storedPathOf() it.
template <typename Call>
auto redirected(int folder, const char* path, const Call& call, Use use = Use::Existing)
{
    return mayBeStored(path) ? withStoredPath(folder, path, use, call) : call(path);
}

/// Makes a system call that takes a path and then `rest`.
template <typename... Rest>
long redirectedCall(long number, const char* path, Rest... rest)
{
    return redirected(AT_FDCWD, path,
                      [&](const char* file) { return syscall(number, file, rest...); });
}

/// Likewise for one that takes a folder's descriptor first.
template <typename... Rest>
int redirectedCallAt(long number, int folder, const char* path, Rest... rest)
{
    return redirected(folder, path, [&](const char* file) {
        return static_cast<int>(syscall(number, folder, file, rest...));
    });
}

/// Found at the first call, since another library's constructor may make one before this one's.
template <typename Function>
Function nextOnce(std::atomic<Function>& known, const char* name)
{
    if (known == nullptr)
        known = nextFunction<Function>(name);
    return known;
}

} // namespace lathe::preloading

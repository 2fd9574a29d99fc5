// Preloaded into a command job's processes when the project's code has changed since the launch. A
// call that names a changed or deleted file gets that file as it was. The program runs in the real
// project, and every other file is used as it is.
//
// LATHE_LAUNCH_TIME_FILES names a folder that runs/provenance/launch_time_files.cpp makes:
// - root/ has those files at their absolute paths, and a dangling link for each file to hide;
// - names has the last part of each such path and of its folders, between slashes.

#include "logs/capture_module/preloading.h"

#include <dirent.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>

namespace {

using namespace lathe::preloading;

std::array<char, PATH_MAX> storedRoot; ///< empty if there is nothing to do
Text storedNames;

/// Found at the first call, since another library's constructor may make one before this one's.
template <typename Function>
Function nextOnce(std::atomic<Function>& known, const char* name)
{
    if (known == nullptr)
        known = nextFunction<Function>(name);
    return known;
}

__attribute__((constructor)) void startRedirecting()
{
    const char* given = std::getenv("LATHE_LAUNCH_TIME_FILES");
    if (given == nullptr)
        return;
    const int file = rawOpen(AT_FDCWD, PathText({given, "/names"}).data(), O_RDONLY | O_CLOEXEC);
    const off_t size = lseek(file, 0, SEEK_END);
    const void* bytes = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    syscall(SYS_close, file);
    if (bytes == MAP_FAILED)
        return;
    storedNames = {static_cast<const char*>(bytes), static_cast<std::size_t>(size)};
    const PathText root({given, "/root"});
    for (std::size_t i = 0; i < root.text().size(); ++i)
        storedRoot[i] = root.text()[i];
}

/// The type of a file itself, as in st_mode; 0 if there is none.
mode_t typeOf(int folder, const char* path)
{
    struct stat status {};
    return syscall(SYS_newfstatat, folder, path, &status, AT_SYMLINK_NOFOLLOW) == 0
               ? status.st_mode & S_IFMT
               : 0;
}

bool isStoredName(Text name)
{
    for (std::size_t at = 0;
         !name.empty() && (at = storedNames.find(name, at + 1)) != Text::npos;) {
        if (storedNames[at - 1] == '/' && storedNames[at + name.size()] == '/')
            return true;
    }
    return false;
}

/// The place of a path below storedRoot. Links are resolved as far as its folders exist.
PathText storedPlaceOf(int folder, Text path)
{
    for (Text start = path;;) {
        const bool isLast = start.find('/') == Text::npos;
        start = folderOf(start);
        const int existing =
            rawOpen(folder, PathText({isLast ? "." : start, "/"}).data(), O_PATH | O_CLOEXEC);
        if (existing >= 0) {
            path.remove_prefix(start.size());
            PathText place({storedRoot.data(), PathText::ofDescriptor(existing).text(), "/", path});
            syscall(SYS_close, existing);
            return place;
        }
        if (start.empty())
            return {};
    }
}

template <typename Call>
__attribute__((noinline)) auto withStoredPlace(int folder, const char* path, Text trimmed,
                                               const Call& call)
{
    const int error = errno;
    const PathText place = storedPlaceOf(folder, trimmed);
    const mode_t type = typeOf(AT_FDCWD, place.data());
    const bool isStored = type != 0 && (type != S_IFDIR || typeOf(folder, path) == 0);
    errno = error;
    return call(isStored ? place.data() : path);
}

/// Calls `call` with the path, or with the absolute one of the file that stands for it.
template <typename Call>
auto redirected(int folder, const char* path, const Call& call)
{
    Text trimmed = path == nullptr ? "" : path;
    while (trimmed.ends_with('/'))
        trimmed.remove_suffix(1);
    return isStoredName(nameOf(trimmed)) ? withStoredPlace(folder, path, trimmed, call)
                                         : call(path);
}

int openRedirected(int folder, const char* path, int flags, mode_t mode)
{
    static std::atomic<int (*)(int, const char*, int, ...)> next;
    return redirected(folder, path, [&](const char* file) {
        return nextOnce(next, "openat")(folder, file, flags, mode);
    });
}

mode_t modeIn(int flags, va_list rest)
{
    return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
}

/// A folder that has been read to its end, and goes on with the files that it has lost.
struct Listing {
    std::atomic<DIR*> folder;
    DIR* stored;
};
std::array<Listing, 256> listings;

Listing* listingOf(DIR* folder)
{
    for (Listing& listing : listings) {
        if (listing.folder == folder)
            return &listing;
    }
    return nullptr;
}

DIR* nextOpenFolder(const char* path)
{
    static std::atomic<DIR* (*)(const char*)> next;
    return nextOnce(next, "opendir")(path);
}

dirent* nextEntry(DIR* folder)
{
    static std::atomic<dirent* (*)(DIR*)> next;
    return nextOnce(next, "readdir")(folder);
}

int nextCloseFolder(DIR* folder)
{
    static std::atomic<int (*)(DIR*)> next;
    return nextOnce(next, "closedir")(folder);
}

Listing* startListing(DIR* folder)
{
    DIR* stored = nextOpenFolder(
        PathText({storedRoot.data(), PathText::ofDescriptor(dirfd(folder)).text()}).data());
    if (stored == nullptr)
        return nullptr;
    for (Listing& listing : listings) {
        if (DIR* unused = nullptr; listing.folder.compare_exchange_strong(unused, folder)) {
            listing.stored = stored;
            return &listing;
        }
    }
    nextCloseFolder(stored);
    return nullptr;
}

__attribute__((noinline)) dirent* nextLostEntry(DIR* folder)
{
    const int error = errno;
    const Listing* listing = listingOf(folder);
    listing = listing != nullptr ? listing : startListing(folder);
    dirent* entry = nullptr;
    while (listing != nullptr && (entry = nextEntry(listing->stored)) != nullptr &&
           typeOf(dirfd(folder), entry->d_name) != 0) {
    }
    errno = error;
    return entry;
}

} // namespace

// The C library's headers declare these names too, so they are given as symbols. Those that start
// with __ are what programs call that were built with _FORTIFY_SOURCE, or for glibc before 2.33.
#pragma GCC visibility push(default)
extern "C" {
int redirectedOpen(const char* path, int flags, ...) __asm__("open");
int redirectedOpenAt(int folder, const char* path, int flags, ...) __asm__("openat");
FILE* redirectedStream(const char* path, const char* mode) __asm__("fopen");
int redirectedStatAt(int folder, const char* path, void* status, int flags) __asm__("fstatat");
int redirectedStat(const char* path, void* status) __asm__("stat");
int redirectedLinkStat(const char* path, void* status) __asm__("lstat");
int redirectedOldStatAt(int, int folder, const char* path, void* status,
                        int flags) __asm__("__fxstatat");
int redirectedOldStat(int, const char* path, void* status) __asm__("__xstat");
int redirectedOldLinkStat(int, const char* path, void* status) __asm__("__lxstat");
int redirectedStatX(int folder, const char* path, int flags, unsigned mask,
                    void* status) __asm__("statx");
int redirectedAccessAt(int folder, const char* path, int mode, int flags) __asm__("faccessat");
int redirectedAccess(const char* path, int mode) __asm__("access");
int redirectedRename(const char* from, const char* to) __asm__("rename");
DIR* redirectedOpenFolder(const char* path) __asm__("opendir");
dirent* redirectedReadFolder(DIR* folder) __asm__("readdir");
int redirectedCloseFolder(DIR* folder) __asm__("closedir");
}
#pragma GCC visibility pop
__asm__(".macro alias name, to\n.globl \\name\n.set \\name, \\to\n.endm\n"
        "alias open64, open\nalias __open_2, open\nalias __open64_2, open\n"
        "alias openat64, openat\nalias __openat_2, openat\nalias __openat64_2, openat\n"
        "alias fopen64, fopen\nalias readdir64, readdir\n"
        "alias stat64, stat\nalias lstat64, lstat\nalias fstatat64, fstatat\n"
        "alias __xstat64, __xstat\nalias __lxstat64, __lxstat\nalias __fxstatat64, __fxstatat\n");

int redirectedOpen(const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = modeIn(flags, rest);
    va_end(rest);
    return openRedirected(AT_FDCWD, path, flags, mode);
}

int redirectedOpenAt(int folder, const char* path, int flags, ...)
{
    va_list rest;
    va_start(rest, flags);
    const mode_t mode = modeIn(flags, rest);
    va_end(rest);
    return openRedirected(folder, path, flags, mode);
}

FILE* redirectedStream(const char* path, const char* mode)
{
    static std::atomic<FILE* (*)(const char*, const char*)> next;
    return redirected(AT_FDCWD, path,
                      [&](const char* file) { return nextOnce(next, "fopen")(file, mode); });
}

int redirectedStatAt(int folder, const char* path, void* status, int flags)
{
    return redirected(folder, path, [&](const char* file) {
        return static_cast<int>(syscall(SYS_newfstatat, folder, file, status, flags));
    });
}

int redirectedStat(const char* path, void* status)
{
    return redirectedStatAt(AT_FDCWD, path, status, 0);
}

int redirectedLinkStat(const char* path, void* status)
{
    return redirectedStatAt(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}

int redirectedOldStatAt(int, int folder, const char* path, void* status, int flags)
{
    return redirectedStatAt(folder, path, status, flags);
}

int redirectedOldStat(int, const char* path, void* status)
{
    return redirectedStat(path, status);
}

int redirectedOldLinkStat(int, const char* path, void* status)
{
    return redirectedLinkStat(path, status);
}

int redirectedStatX(int folder, const char* path, int flags, unsigned mask, void* status)
{
    static std::atomic<int (*)(int, const char*, int, unsigned, void*)> next;
    return redirected(folder, path, [&](const char* file) {
        return nextOnce(next, "statx") != nullptr
                   ? next.load()(folder, file, flags, mask, status)
                   : static_cast<int>(syscall(SYS_statx, folder, file, flags, mask, status));
    });
}

int redirectedAccessAt(int folder, const char* path, int mode, int flags)
{
    static std::atomic<int (*)(int, const char*, int, int)> next;
    return redirected(folder, path, [&](const char* file) {
        return nextOnce(next, "faccessat")(folder, file, mode, flags);
    });
}

int redirectedAccess(const char* path, int mode)
{
    return redirectedAccessAt(AT_FDCWD, path, mode, 0);
}

int redirectedRename(const char* from, const char* to)
{
    static std::atomic<int (*)(const char*, const char*)> next;
    return redirected(AT_FDCWD, to,
                      [&](const char* file) { return nextOnce(next, "rename")(from, file); });
}

DIR* redirectedOpenFolder(const char* path)
{
    return redirected(AT_FDCWD, path, nextOpenFolder);
}

dirent* redirectedReadFolder(DIR* folder)
{
    dirent* entry = nextEntry(folder);
    return entry != nullptr || storedNames.empty() ? entry : nextLostEntry(folder);
}

int redirectedCloseFolder(DIR* folder)
{
    if (Listing* listing = folder != nullptr ? listingOf(folder) : nullptr; listing != nullptr) {
        nextCloseFolder(listing->stored);
        listing->folder = nullptr;
    }
    return nextCloseFolder(folder);
}

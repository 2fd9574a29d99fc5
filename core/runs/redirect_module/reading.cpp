// Opens and examines files. The names that start with __ are what programs call that were built
// with _FORTIFY_SOURCE, or for glibc before 2.33.

#include "runs/redirect_module/stored_files.h"

#include <cstdarg>
#include <cstdio>

using namespace lathe::preloading;

namespace {

int openRedirected(int folder, const char* path, int flags, mode_t mode)
{
    static std::atomic<int (*)(int, const char*, int, ...)> next;
    return redirected(
        folder, path,
        [&](const char* file) { return nextOnce(next, "openat")(folder, file, flags, mode); },
        (flags & O_CREAT) != 0 ? Use::Creating : Use::Existing);
}

mode_t modeIn(int flags, va_list rest)
{
    return (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0;
}

} // namespace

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
ssize_t redirectedReadLink(const char* path, char* text, std::size_t size) __asm__("readlink");
ssize_t redirectedAttributes(const char* path, char* list, std::size_t size) __asm__("listxattr");
ssize_t redirectedLinkAttributes(const char* path, char* list,
                                 std::size_t size) __asm__("llistxattr");
ssize_t redirectedAttribute(const char* path, const char* name, void* value,
                            std::size_t size) __asm__("getxattr");
ssize_t redirectedLinkAttribute(const char* path, const char* name, void* value,
                                std::size_t size) __asm__("lgetxattr");
}
#pragma GCC visibility pop
LATHE_ALIAS("open64", "open")
LATHE_ALIAS("__open_2", "open")
LATHE_ALIAS("__open64_2", "open")
LATHE_ALIAS("openat64", "openat")
LATHE_ALIAS("__openat_2", "openat")
LATHE_ALIAS("__openat64_2", "openat")
LATHE_ALIAS("fopen64", "fopen")
LATHE_ALIAS("stat64", "stat")
LATHE_ALIAS("lstat64", "lstat")
LATHE_ALIAS("fstatat64", "fstatat")
LATHE_ALIAS("__xstat64", "__xstat")
LATHE_ALIAS("__lxstat64", "__lxstat")
LATHE_ALIAS("__fxstatat64", "__fxstatat")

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
    return redirected(
        AT_FDCWD, path, [&](const char* file) { return nextOnce(next, "fopen")(file, mode); },
        mode[0] == 'r' ? Use::Existing : Use::Creating);
}

int redirectedStatAt(int folder, const char* path, void* status, int flags)
{
    return redirectedCallAt(SYS_newfstatat, folder, path, status, flags);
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

ssize_t redirectedReadLink(const char* path, char* text, std::size_t size)
{
    return redirectedCallAt(SYS_readlinkat, AT_FDCWD, path, text, size);
}

ssize_t redirectedAttributes(const char* path, char* list, std::size_t size)
{
    return redirectedCall(SYS_listxattr, path, list, size);
}

ssize_t redirectedLinkAttributes(const char* path, char* list, std::size_t size)
{
    return redirectedCall(SYS_llistxattr, path, list, size);
}

ssize_t redirectedAttribute(const char* path, const char* name, void* value, std::size_t size)
{
    return redirectedCall(SYS_getxattr, path, name, value, size);
}

ssize_t redirectedLinkAttribute(const char* path, const char* name, void* value, std::size_t size)
{
    return redirectedCall(SYS_lgetxattr, path, name, value, size);
}

// Renames, links and removes files.

#include "runs/redirect_module/stored_files.h"

using namespace lathe::preloading;

namespace {

/// For a call after which the file at `path` is gone.
template <typename Call>
int takenAway(int folder, const char* path, const Call& call)
{
    return redirected(folder, path, [&](const char* file) {
        const int result = call(file);
        if (result == 0 && file != path)
            hideAt(file);
        return result;
    });
}

/// For a call that puts a file at `path`.
template <typename Call>
int putAt(int folder, const char* path, const Call& call)
{
    return redirected(
        folder, path,
        [&](const char* file) {
            const int result = call(file);
            if (const int error = errno; result != 0 && file != path) {
                hideAt(file); // which does nothing if a stored file is there
                errno = error;
            }
            return result;
        },
        Use::Creating);
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {
int redirectedRename(const char* from, const char* to) __asm__("rename");
int redirectedRenameAt(int fromFolder, const char* from, int toFolder,
                       const char* to) __asm__("renameat");
int redirectedRenameWith(int fromFolder, const char* from, int toFolder, const char* to,
                         unsigned flags) __asm__("renameat2");
int redirectedLinkAt(int fromFolder, const char* from, int toFolder, const char* to,
                     int flags) __asm__("linkat");
int redirectedLink(const char* from, const char* to) __asm__("link");
int redirectedUnlinkAt(int folder, const char* path, int flags) __asm__("unlinkat");
int redirectedUnlink(const char* path) __asm__("unlink");
int redirectedRemove(const char* path) __asm__("remove");
int redirectedTruncate(const char* path, off_t size) __asm__("truncate");
}
#pragma GCC visibility pop
LATHE_ALIAS("truncate64", "truncate")

int redirectedRename(const char* from, const char* to)
{
    static std::atomic<int (*)(const char*, const char*)> next;
    return takenAway(AT_FDCWD, from, [&](const char* source) {
        return putAt(AT_FDCWD, to,
                     [&](const char* file) { return nextOnce(next, "rename")(source, file); });
    });
}

int redirectedRenameWith(int fromFolder, const char* from, int toFolder, const char* to,
                         unsigned flags)
{
    return takenAway(fromFolder, from, [&](const char* source) {
        return putAt(toFolder, to, [&](const char* file) {
            return static_cast<int>(
                syscall(SYS_renameat2, fromFolder, source, toFolder, file, flags));
        });
    });
}

int redirectedRenameAt(int fromFolder, const char* from, int toFolder, const char* to)
{
    return redirectedRenameWith(fromFolder, from, toFolder, to, 0);
}

int redirectedLinkAt(int fromFolder, const char* from, int toFolder, const char* to, int flags)
{
    return putAt(toFolder, to, [&](const char* file) {
        return redirectedCallAt(SYS_linkat, fromFolder, from, toFolder, file, flags);
    });
}

int redirectedLink(const char* from, const char* to)
{
    return redirectedLinkAt(AT_FDCWD, from, AT_FDCWD, to, 0);
}

int redirectedUnlinkAt(int folder, const char* path, int flags)
{
    return takenAway(folder, path, [&](const char* file) {
        return static_cast<int>(syscall(SYS_unlinkat, folder, file, flags));
    });
}

int redirectedUnlink(const char* path)
{
    return redirectedUnlinkAt(AT_FDCWD, path, 0);
}

int redirectedRemove(const char* path)
{
    static std::atomic<int (*)(const char*)> next;
    return takenAway(AT_FDCWD, path,
                     [&](const char* file) { return nextOnce(next, "remove")(file); });
}

int redirectedTruncate(const char* path, off_t size)
{
    return static_cast<int>(redirectedCall(SYS_truncate, path, size));
}

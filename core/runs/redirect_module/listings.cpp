// Lists a folder with the files that it has lost since the launch, and without the hidden ones.

#include "runs/redirect_module/stored_files.h"

#include <dirent.h>
#include <sys/stat.h>

using namespace lathe::preloading;

namespace {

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
        PathText({storedRoot(), PathText::ofDescriptor(dirfd(folder)).text()}).data());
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

bool isHidden(DIR* folder, const char* name)
{
    return redirected(dirfd(folder), name, [&](const char* file) {
        const int error = errno;
        const bool isGone = file != name && typeOf(AT_FDCWD, file) == 0;
        errno = error;
        return isGone;
    });
}

} // namespace

#pragma GCC visibility push(default)
extern "C" {
DIR* redirectedOpenFolder(const char* path) __asm__("opendir");
dirent* redirectedReadFolder(DIR* folder) __asm__("readdir");
int redirectedCloseFolder(DIR* folder) __asm__("closedir");
}
#pragma GCC visibility pop
LATHE_ALIAS("readdir64", "readdir")

DIR* redirectedOpenFolder(const char* path)
{
    return redirected(AT_FDCWD, path, nextOpenFolder);
}

dirent* redirectedReadFolder(DIR* folder)
{
    while (true) {
        dirent* entry = nextEntry(folder);
        if (entry == nullptr && *storedRoot() != '\0')
            entry = nextLostEntry(folder);
        if (entry == nullptr || !isHidden(folder, entry->d_name))
            return entry;
    }
}

int redirectedCloseFolder(DIR* folder)
{
    if (Listing* listing = folder != nullptr ? listingOf(folder) : nullptr; listing != nullptr) {
        nextCloseFolder(listing->stored);
        listing->folder = nullptr;
    }
    return nextCloseFolder(folder);
}

#include "runs/redirect_module/stored_files.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>

#include <cstdlib>

namespace lathe::preloading {
namespace {

std::array<char, PATH_MAX> rootPath;
Text storedNames;

/// Git must see the project as it is, or a script's commit or stash would undo the user's edits.
bool isGit()
{
    std::array<char, 17> name{};
    syscall(SYS_prctl, PR_GET_NAME, name.data());
    return Text(name.data()) == "git";
}

__attribute__((constructor)) void startRedirecting()
{
    const char* given = std::getenv("LATHE_LAUNCH_TIME_FILES");
    if (given == nullptr || isGit())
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
        rootPath[i] = root.text()[i];
}

Text withoutEndingSlashes(const char* path)
{
    Text text = path == nullptr ? "" : path;
    while (text.ends_with('/'))
        text.remove_suffix(1);
    return text;
}

/// The place of a path below storedRoot(). Links are resolved as far as its folders exist.
PathText storedPlaceOf(int folder, Text path)
{
    for (Text start = path;;) {
        const bool isLast = start.find('/') == Text::npos;
        start = folderOf(start);
        const int existing =
            rawOpen(folder, PathText({isLast ? "." : start, "/"}).data(), O_PATH | O_CLOEXEC);
        if (existing >= 0) {
            path.remove_prefix(start.size());
            PathText place({storedRoot(), PathText::ofDescriptor(existing).text(), "/", path});
            syscall(SYS_close, existing);
            return place;
        }
        if (start.empty())
            return {};
    }
}

} // namespace

const char* storedRoot()
{
    return rootPath.data();
}

mode_t typeOf(int folder, const char* path)
{
    struct stat status {};
    return syscall(SYS_newfstatat, folder, path, &status, AT_SYMLINK_NOFOLLOW) == 0
               ? status.st_mode & S_IFMT
               : 0;
}

bool mayBeStored(const char* path)
{
    const Text name = nameOf(withoutEndingSlashes(path));
    for (std::size_t at = 0;
         !name.empty() && (at = storedNames.find(name, at + 1)) != Text::npos;) {
        if (storedNames[at - 1] == '/' && storedNames[at + name.size()] == '/')
            return true;
    }
    return false;
}

PathText storedPathOf(int folder, const char* path, Use use)
{
    const int error = errno;
    PathText place = storedPlaceOf(folder, withoutEndingSlashes(path));
    const mode_t type = typeOf(AT_FDCWD, place.data());
    if (type == 0 || (type == S_IFDIR && typeOf(folder, path) != 0))
        place = {};
    else if (type == S_IFLNK && use == Use::Creating)
        syscall(SYS_unlinkat, AT_FDCWD, place.data(), 0);
    else if (type == S_IFLNK)
        place = {place.text(), "/hidden"};
    errno = error;
    return place;
}

void hideAt(const char* storedPath)
{
    syscall(SYS_symlinkat, ".hidden", AT_FDCWD, storedPath);
}

} // namespace lathe::preloading

#include "system/file_lock.h"

#include "base/error.h"

#include <cerrno>
#include <fcntl.h>
#include <thread>

namespace lathe {

std::optional<FileLock> FileLock::tryAcquire(const Path& path)
{
    File file = File::openToAppend(path);
    struct flock whole {
        .l_type = F_WRLCK, .l_whence = SEEK_SET
    };
    if (fcntl(file.descriptor(), F_OFD_SETLK, &whole) == 0)
        return FileLock(std::move(file));
    if (errno == EAGAIN || errno == EACCES)
        return std::nullopt;
    throw systemError("Cannot lock", path);
}

FileLock FileLock::acquire(const Path& path, int seconds)
{
    for (int attempt = 0; attempt < 200 * seconds; ++attempt) {
        if (auto lock = tryAcquire(path))
            return std::move(*lock);
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    throw Error(msg("Another program keeps %1 locked.", path));
}

FileLock FileLock::waitFor(const Path& path, const Progress& progress, const Message& stage)
{
    for (;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        if (auto lock = tryAcquire(path))
            return std::move(*lock);
        progress.report({stage});
    }
}

bool FileLock::isHeld(const Path& path)
{
    const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct flock whole {
        .l_type = F_RDLCK, .l_whence = SEEK_SET
    };
    return file && fcntl(file.number(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

} // namespace lathe

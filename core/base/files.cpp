#include "base/files.h"

#include "base/error.h"

#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace lathe {
namespace {

Path hiddenSibling(const Path& path, const std::string& suffix)
{
    return path.parent_path() / ("." + path.filename().string() + suffix);
}

Path uniqueSibling(const Path& path)
{
    static std::atomic<int> counter;
    return hiddenSibling(path, "." + std::to_string(getpid()) + "-" + std::to_string(counter++) +
                                   ".partial");
}

void syncFolder(const Path& path)
{
    const Descriptor folder(open(path.empty() ? "." : path.c_str(), O_RDONLY | O_CLOEXEC));
    // Some network file systems cannot sync a folder, and say so with EINVAL.
    if (!folder || (fsync(folder.number()) != 0 && errno != EINVAL))
        throw systemError("Cannot write", path);
}

FileStamp stampFrom(const struct stat& status)
{
    return {status.st_ino, static_cast<std::uint64_t>(status.st_size),
            status.st_mtim.tv_sec * 1'000'000'000 + status.st_mtim.tv_nsec};
}

} // namespace

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept
{
    std::swap(m_number, other.m_number);
    return *this;
}

Descriptor::~Descriptor()
{
    if (m_number >= 0)
        close(m_number);
}

File::File(Path path, int flags, unsigned mode)
    : m_path(std::move(path)), m_descriptor(open(m_path.c_str(), flags | O_CLOEXEC, mode))
{
    if (m_descriptor)
        return;
    if ((flags & O_ACCMODE) != O_RDONLY)
        throw systemError("Cannot write", m_path);
    throw InputError(systemError("Cannot read", m_path).message());
}

File File::openToRead(const Path& path)
{
    File file(path, O_RDONLY | O_NONBLOCK); // opening a pipe must not hang
    struct stat status {};
    if (fstat(file.descriptor(), &status) != 0 || !S_ISREG(status.st_mode))
        throw InputError(S_ISDIR(status.st_mode)
                             ? msg("Cannot read %1: it is a folder.", path)
                             : msg("Cannot read %1: it is not an ordinary file.", path));
    return file;
}

File File::create(const Path& path)
{
    return {path, O_WRONLY | O_CREAT | O_TRUNC};
}

File File::createPrivate(const Path& path)
{
    unlink(path.c_str());
    return {path, O_WRONLY | O_CREAT | O_EXCL, 0600};
}

File File::openToAppend(const Path& path)
{
    return {path, O_WRONLY | O_CREAT | O_APPEND};
}

File File::openToUpdate(const Path& path)
{
    return {path, O_RDWR | O_CREAT};
}

std::uint64_t File::size() const
{
    struct stat status {};
    if (fstat(descriptor(), &status) != 0)
        throw systemError("Cannot read", m_path);
    return static_cast<std::uint64_t>(status.st_size);
}

std::size_t File::readAt(std::uint64_t offset, char* buffer, std::size_t count) const
{
    std::size_t done = 0;
    while (done < count) {
        const ssize_t got =
            pread(descriptor(), buffer + done, count - done, static_cast<off_t>(offset + done));
        if (got == 0)
            break;
        if (got < 0 && errno != EINTR)
            throw systemError("Cannot read", m_path);
        done += static_cast<std::size_t>(std::max<ssize_t>(got, 0));
    }
    return done;
}

std::string File::readFrom(std::uint64_t offset) const
{
    std::string bytes(std::max(size(), offset) - offset, '\0');
    bytes.resize(readAt(offset, bytes.data(), bytes.size()));
    return bytes;
}

void File::write(std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t put = ::write(descriptor(), bytes.data(), bytes.size());
        if (put < 0 && errno != EINTR)
            throw systemError("Cannot write", m_path);
        bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(put, 0)));
    }
}

void File::writeAt(std::uint64_t offset, std::string_view bytes) const
{
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t put = pwrite(descriptor(), &bytes[done], bytes.size() - done,
                                   static_cast<off_t>(offset + done));
        if (put < 0 && errno != EINTR)
            throw systemError("Cannot write", m_path);
        done += static_cast<std::size_t>(std::max<ssize_t>(put, 0));
    }
    sync_file_range(descriptor(), static_cast<off_t>(offset), std::ssize(bytes),
                    SYNC_FILE_RANGE_WRITE);
}

void File::truncate(std::uint64_t size)
{
    if (ftruncate(descriptor(), static_cast<off_t>(size)) != 0)
        throw systemError("Cannot write", m_path);
}

void File::sync()
{
    if (fsync(descriptor()) != 0)
        throw systemError("Cannot write", m_path);
}

PendingFile::PendingFile(Path target)
    : m_target(std::move(target)), m_file(File::create(uniqueSibling(m_target)))
{
}

PendingFile::~PendingFile()
{
    unlink(m_file.path().c_str());
}

void PendingFile::commit(Sync sync)
{
    if (sync == Sync::Yes)
        m_file.sync();
    renamePath(m_file.path(), m_target, sync);
}

PendingFolder::PendingFolder(Path target)
    : m_target(std::move(target)), m_path(hiddenSibling(m_target, ".partial"))
{
    std::filesystem::remove_all(m_path);
    createFolders(m_path);
}

PendingFolder::~PendingFolder()
{
    std::error_code ignored;
    std::filesystem::remove_all(m_path, ignored);
}

void PendingFolder::commit()
{
    syncFolder(m_path);
    removeFolder(m_target);
    renamePath(m_path, m_target);
}

FileStamp FileStamp::of(const Path& path)
{
    struct stat status {};
    return stat(path.c_str(), &status) == 0 ? stampFrom(status) : FileStamp();
}

FileStamp FileStamp::of(const File& file)
{
    struct stat status {};
    return fstat(file.descriptor(), &status) == 0 ? stampFrom(status) : FileStamp();
}

bool pathExists(const Path& path)
{
    struct stat status {};
    return stat(path.c_str(), &status) == 0;
}

std::string readFile(const Path& path)
{
    return File::openToRead(path).readFrom(0);
}

void replaceFile(const Path& path, std::string_view bytes, Sync sync)
{
    PendingFile file(path);
    file.write(bytes);
    file.commit(sync);
}

void copyFile(const Path& from, const Path& to)
{
    const File source = File::openToRead(from);
    PendingFile target(to);
    std::string buffer(1 << 20, '\0');
    std::uint64_t offset = 0;
    while (const std::size_t got = source.readAt(offset, buffer.data(), buffer.size())) {
        target.write({buffer.data(), got});
        offset += got;
    }
    target.commit();
}

void linkOrCopyFile(const Path& from, const Path& to)
{
    if (linkat(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), AT_SYMLINK_FOLLOW) != 0)
        copyFile(from, to);
}

void createFolders(const Path& path)
{
    std::error_code code;
    std::filesystem::create_directories(path, code);
    if (code) {
        errno = code.value();
        throw systemError("Cannot create", path);
    }
}

void renamePath(const Path& from, const Path& to, Sync sync)
{
    if (rename(from.c_str(), to.c_str()) != 0)
        throw systemError("Cannot write", to);
    if (sync == Sync::Yes)
        syncFolder(to.parent_path());
}

void removeFolder(const Path& path)
{
    if (!std::filesystem::exists(path))
        return;
    const Path doomed = hiddenSibling(path, ".removed.partial");
    std::filesystem::remove_all(doomed);
    renamePath(path, doomed, Sync::No);
    std::filesystem::remove_all(doomed);
}

std::uint64_t folderSize(const Path& path)
{
    std::uint64_t bytes = 0;
    std::error_code code;
    for (std::filesystem::recursive_directory_iterator entry(path, code), end;
         !code && entry != end; entry.increment(code)) {
        std::error_code notAFile;
        const std::uint64_t size = entry->file_size(notAFile);
        bytes += notAFile ? 0 : size;
    }
    return bytes;
}

Path resolvePath(const Path& path, const Path& base)
{
    const std::string& text = path.native();
    if (text == "~" || text.starts_with("~/"))
        return Path(environmentVariable("HOME") + text.substr(1)).lexically_normal();
    const Path joined = std::filesystem::absolute(base / path);
    // Only the file system knows where ".." leads after a symbolic link.
    std::error_code code;
    const Path real = text.find("..") == std::string::npos
                          ? joined
                          : std::filesystem::weakly_canonical(joined, code);
    return code ? joined : real.lexically_normal();
}

std::string environmentVariable(const char* name)
{
    const char* value = std::getenv(name);
    return value ? value : "";
}

} // namespace lathe

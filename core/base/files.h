#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <utility>

namespace lathe {

using Path = std::filesystem::path;

/// Whether a write must reach the disk before it returns.
enum class Sync { Yes, No };

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return m_number; }
    explicit operator bool() const { return m_number >= 0; }

private:
    int m_number = -1;
};

/// An unbuffered open file. Every failure throws with the path and the cause.
class File {
public:
    /// Throws InputError when the file is missing, unreadable or not an ordinary file.
    static File openToRead(const Path& path);
    static File create(const Path& path);
    /// Creates a file that only this user can read, in place of any with that name.
    static File createPrivate(const Path& path);
    static File openToAppend(const Path& path);
    /// Opens a file for reading and writing at any offset, and creates it if it is missing.
    static File openToUpdate(const Path& path);

    const Path& path() const { return m_path; }
    int descriptor() const { return m_descriptor.number(); }
    std::uint64_t size() const;

    /// Fills `buffer` from `offset`; returns less than `count` only at the end of the file.
    std::size_t readAt(std::uint64_t offset, char* buffer, std::size_t count) const;
    std::string readFrom(std::uint64_t offset) const;
    void write(std::string_view bytes);
    /// Writes at `offset`; threads may call it at once. It starts writeback to the disk, but does
    /// not wait for it as sync() does.
    void writeAt(std::uint64_t offset, std::string_view bytes) const;
    void truncate(std::uint64_t size);
    void sync();

private:
    File(Path path, int flags, unsigned mode = 0666);

    Path m_path;
    Descriptor m_descriptor;
};

/// A file that appears whole or not at all: it is written aside until commit() renames it.
class PendingFile {
public:
    explicit PendingFile(Path target);
    ~PendingFile();
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;

    void write(std::string_view bytes) { m_file.write(bytes); }
    void commit(Sync sync = Sync::Yes);

private:
    Path m_target;
    File m_file;
};

/// A folder that appears whole or not at all. Its temporary name is fixed, so a target may have
/// only one writer, who must hold the lock of an enclosing folder.
class PendingFolder {
public:
    explicit PendingFolder(Path target);
    ~PendingFolder();
    PendingFolder(const PendingFolder&) = delete;
    PendingFolder& operator=(const PendingFolder&) = delete;

    /// Where to write until commit().
    const Path& path() const { return m_path; }
    /// Renames the folder to its target, replacing any folder that is there.
    void commit();

private:
    Path m_target;
    Path m_path;
};

/// Identifies one version of a path. It changes whenever a file is written or replaced, or a folder
/// gains or loses an entry.
struct FileStamp {
    std::uint64_t inode = 0; ///< 0 when there is no such path
    std::uint64_t size = 0;
    std::int64_t modified = 0; ///< nanoseconds since 1970

    static FileStamp of(const Path& path);
    /// The stamp of an open file, even after it has been renamed or removed.
    static FileStamp of(const File& file);
    double seconds() const { return static_cast<double>(modified) / 1e9; }
    bool operator==(const FileStamp&) const = default;
};

/// Never throws: a path that cannot be examined counts as missing.
bool pathExists(const Path& path);
std::string readFile(const Path& path);
void replaceFile(const Path& path, std::string_view bytes, Sync sync = Sync::Yes);
void copyFile(const Path& from, const Path& to);
/// Makes a hard link where the file system allows one, else a copy. Use it only for a file that
/// nobody changes in place.
void linkOrCopyFile(const Path& from, const Path& to);
void createFolders(const Path& path);
void renamePath(const Path& from, const Path& to, Sync sync = Sync::Yes);

/// Removes a folder so that a kill halfway leaves nothing under its name.
void removeFolder(const Path& path);

/// The bytes of all files below a folder.
std::uint64_t folderSize(const Path& path);

/// `path` made absolute against `base`, with a leading ~ expanded.
Path resolvePath(const Path& path, const Path& base);

/// An environment variable's value, or "" when it is not set.
std::string environmentVariable(const char* name);

} // namespace lathe

#pragma once

#include "base/files.h"
#include "base/progress.h"
#include "base/wire/page.h"

namespace lathe {

class Workspace;

/// The most bytes that one call of Workspace::upload() or Workspace::download() carries.
inline constexpr std::size_t mostPieceBytes = 8 << 20;

/// Sizes the pieces of a transfer so that each takes about half a second. Another request, such as
/// a stop, then never waits longer than that behind one, however slow the link is.
class PieceSize {
public:
    std::size_t bytes() const { return m_bytes; }
    void record(std::size_t sent, double seconds);

private:
    std::size_t m_bytes = 128 << 10;
};

/// A file or a folder on the workspace's machine.
struct FileEntry {
    std::string name;
    bool isFolder = false; ///< also for a link to one
    bool isFile = false;   ///< an ordinary file, or a link to one
    bool isLink = false;
    std::uint64_t bytes = 0;
    double modified = 0; ///< seconds since 1970
};

/// What Workspace::browse() finds at a path.
struct Listing {
    Path path; ///< absolute
    FileEntry entry;
    Page<FileEntry> children; ///< sorted by name; none for a file
};

/// Some bytes of a file that is being downloaded.
struct FilePiece {
    std::string bytes;
    FileStamp stamp; ///< of the whole file; it differs if the file has changed meanwhile
    std::filesystem::perms permissions = std::filesystem::perms::none;
};

Error changedWhileCopied(const Path& file);

/// Whether a name from the other end of the wire stays inside the folder that it is put in.
bool isPlainFileName(const std::string& name);

/// Copies a file, or all that a folder holds, from the workspace's machine into `folder` on this
/// one. It keeps all files, with their sources' permissions, or none. Throws InputError
/// before it copies anything if a file of the same name is there. Returns the files that it wrote.
std::vector<Path> downloadInto(Workspace& workspace, const Path& source, const Path& folder,
                               const Progress& progress);
/// Copies one file from the workspace's machine to `target` on this one, which it replaces whole.
void downloadAs(Workspace& workspace, const Path& source, const Path& target,
                const Progress& progress);

} // namespace lathe

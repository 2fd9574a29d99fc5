#include "workspace/local/shared_files.h"

#include "base/hash.h"
#include "base/strings.h"
#include "scheduler/workspace_folder.h"
#include "system/file_lock.h"

namespace lathe {
namespace {

FileEntry fileEntryOf(const Path& path)
{
    std::error_code unreadable;
    const bool isFolder = std::filesystem::is_directory(path, unreadable);
    const FileStamp stamp = FileStamp::of(path);
    return {path.filename(),
            isFolder,
            std::filesystem::is_regular_file(path, unreadable),
            std::filesystem::is_symlink(path, unreadable),
            isFolder ? 0 : stamp.size,
            stamp.seconds()};
}

} // namespace

Listing listPath(const Path& path, const PageRequest& wanted)
{
    if (!pathExists(path))
        throw InputError(msg("%1 does not exist.", path));
    Listing listing{path, fileEntryOf(path)};
    if (!listing.entry.isFolder)
        return listing;
    std::vector<Path> children;
    std::error_code failure;
    for (const auto& child : std::filesystem::directory_iterator(path, failure))
        children.push_back(child.path());
    if (failure) {
        errno = failure.value();
        throw InputError(systemError("Cannot read", path).message());
    }
    std::ranges::sort(children);
    listing.children = pageOf(children, wanted, fileEntryOf);
    return listing;
}

FilePiece readFilePiece(const Path& file, std::uint64_t offset)
{
    const File source = File::openToRead(file);
    FilePiece piece{std::string(transferPieceBytes, '\0')};
    piece.bytes.resize(source.readAt(offset, piece.bytes.data(), piece.bytes.size()));
    piece.stamp = FileStamp::of(source);
    piece.permissions = std::filesystem::status(file).permissions();
    return piece;
}

UploadState receiveUpload(const Path& workspace, const UploadPiece& piece)
{
    if (!isPlainFileName(piece.name) || piece.hash.size() != 64 ||
        piece.hash.find_first_not_of("0123456789abcdef") != std::string::npos)
        throw InputError(msg("%1 cannot be uploaded: it needs a file name and a SHA-256.",
                             inQuotes(piece.name)));
    const Path uploads = workspace / "uploads";
    const Path target = uploads / piece.hash / piece.name;
    createWorkspaceFolder(workspace);
    createFolders(target.parent_path());
    const FileLock lock = FileLock::acquire(uploads / ("." + piece.hash + ".lock"), 600);

    // Whatever is in the hash's folder is whole, so the same content needs only another name.
    if (const std::filesystem::directory_iterator whole(target.parent_path());
        whole != end(whole)) {
        if (!pathExists(target))
            linkOrCopyFile(whole->path(), target);
        return {piece.size, target};
    }
    File partial = File::openToUpdate(uploads / ("." + piece.hash + ".partial"));
    if (piece.offset == partial.size())
        partial.writeAt(piece.offset, piece.bytes);
    if (partial.size() < piece.size)
        return {partial.size()};
    if (hashFile(partial.path()) != piece.hash) {
        std::filesystem::remove(partial.path());
        throw InputError(msg("%1 changed while it was being copied. Try again.", piece.name));
    }
    partial.sync();
    renamePath(partial.path(), target);
    return {piece.size, target};
}

} // namespace lathe

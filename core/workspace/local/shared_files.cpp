#include "workspace/local/shared_files.h"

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

FilePiece readFilePiece(const Path& file, std::uint64_t offset, std::uint64_t count)
{
    const File source = File::openToRead(file);
    FilePiece piece{std::string(std::min<std::uint64_t>(count, mostPieceBytes), '\0')};
    piece.bytes.resize(source.readAt(offset, piece.bytes.data(), piece.bytes.size()));
    piece.stamp = FileStamp::of(source);
    piece.permissions = std::filesystem::status(file).permissions();
    return piece;
}

} // namespace lathe

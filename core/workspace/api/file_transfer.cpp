#include "workspace/api/file_transfer.h"

#include "base/hash.h"
#include "base/strings.h"
#include "workspace/api/workspace.h"

#include <unistd.h>

namespace lathe {
namespace {

struct Download {
    Path source;
    Path target;
};

/// The name under which a file grows. What is left there is removed.
struct PartialDownload {
    Path path;

    explicit PartialDownload(const Path& target)
        : path(target.parent_path() / (".lathe-download-" + std::to_string(gettid())))
    {
    }
    ~PartialDownload()
    {
        std::error_code gone;
        std::filesystem::remove(path, gone);
    }
};

Error changedWhileCopied(const Path& file)
{
    return Error(msg("%1 changed while it was being copied. Try again.", file));
}

/// Hidden files are left out, since a run keeps its secrets and its environment in some. So are
/// links to folders, which may lead in a circle.
void planDownloads(Workspace& workspace, const Path& source, const Path& target,
                   std::vector<Download>& downloads, const Progress& progress)
{
    for (PageRequest wanted;;) {
        progress.throwIfStopped();
        const Page<FileEntry> page = workspace.browse(source, wanted).children;
        for (const FileEntry& entry : page.items) {
            WireReader::require(isPlainFileName(entry.name));
            if (entry.name.starts_with('.'))
                continue;
            if (entry.isFile)
                downloads.push_back({source / entry.name, target / entry.name});
            else if (entry.isFolder && !entry.isLink)
                planDownloads(workspace, source / entry.name, target / entry.name, downloads,
                              progress);
        }
        wanted.first += page.items.size();
        if (page.items.empty() || wanted.first >= page.total)
            return;
    }
}

void downloadFile(Workspace& workspace, const Download& download, const Progress& progress)
{
    FilePiece piece = workspace.download(download.source, 0);
    const FileStamp stamp = piece.stamp;
    createFolders(download.target.parent_path());
    // Until it has its source's permissions, only this user may read it.
    const PartialDownload partial(download.target);
    File file = File::createPrivate(partial.path);
    file.write(piece.bytes);
    for (std::uint64_t done = piece.bytes.size(); done < stamp.size; done += piece.bytes.size()) {
        progress.report({msg("Downloading %1", download.source.filename()),
                         static_cast<std::int64_t>(done), static_cast<std::int64_t>(stamp.size),
                         ProgressUpdate::Unit::Bytes});
        piece = workspace.download(download.source, done);
        if (piece.stamp != stamp || piece.bytes.empty())
            throw changedWhileCopied(download.source);
        file.write(piece.bytes);
    }
    using std::filesystem::perms;
    file.sync();
    std::filesystem::permissions(partial.path, piece.permissions & perms::all &
                                                   ~(perms::group_write | perms::others_write));
    renamePath(partial.path, download.target);
}

} // namespace

bool isPlainFileName(const std::string& name)
{
    return !name.empty() && name != "." && name != ".." &&
           name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
}

Path uploadFile(Workspace& workspace, const Path& file, const Progress& progress)
{
    const File source = File::openToRead(file);
    UploadPiece piece{hashFile(file, progress), file.filename(), source.size()};
    for (;;) {
        const UploadState state = workspace.upload(piece);
        if (!state.path.empty())
            return state.path;
        progress.report({msg("Uploading %1", piece.name), static_cast<std::int64_t>(state.received),
                         static_cast<std::int64_t>(piece.size), ProgressUpdate::Unit::Bytes});
        piece.offset = state.received;
        piece.bytes.resize(std::min<std::uint64_t>(transferPieceBytes, piece.size - piece.offset));
        if (source.readAt(piece.offset, piece.bytes.data(), piece.bytes.size()) <
            piece.bytes.size())
            throw changedWhileCopied(file);
    }
}

std::vector<Path> downloadInto(Workspace& workspace, const Path& source, const Path& folder,
                               const Progress& progress)
{
    std::vector<Download> downloads;
    const Listing top = workspace.browse(source, {.count = 0});
    if (top.entry.isFolder)
        planDownloads(workspace, source, folder, downloads, progress);
    else
        downloads.push_back({source, folder / source.filename()});
    for (const Download& download : downloads) {
        if (pathExists(download.target))
            throw InputError(msg("%1 is there already. Choose another folder.", download.target));
    }
    std::vector<Path> written;
    for (const Download& download : downloads) {
        downloadFile(workspace, download, progress);
        written.push_back(download.target);
    }
    return written;
}

} // namespace lathe

#include "workspace/api/file_transfer.h"

#include "base/clock.h"
#include "base/strings.h"
#include "workspace/api/workspace.h"

#include <climits>
#include <unistd.h>

namespace lathe {
namespace {

constexpr std::size_t mostDownloadedFiles = 100'000;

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

/// Hidden files are left out, since a run keeps its secrets and its environment in some. So are
/// links to folders, which may lead in a circle.
void planDownloads(Workspace& workspace, const Path& source, const Path& target,
                   std::vector<Download>& downloads, const Progress& progress)
{
    for (PageRequest wanted;;) {
        progress.throwIfStopped();
        const Page<FileEntry> page = workspace.browse(source, wanted).children;
        for (const FileEntry& entry : page.items) {
            WireReader::require(isPlainFileName(entry.name) && target.native().size() < PATH_MAX);
            if (downloads.size() == mostDownloadedFiles)
                throw InputError(msg("%1 holds more than %2 files. Download a part of it.", source,
                                     mostDownloadedFiles));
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

void downloadFile(Workspace& workspace, const Download& download, PieceSize& size,
                  const Progress& progress)
{
    const auto pieceAt = [&](std::uint64_t offset) {
        const Stopwatch stopwatch;
        FilePiece piece = workspace.download(download.source, offset, size.bytes(), progress);
        size.record(piece.bytes.size(), stopwatch.seconds());
        if (offset + piece.bytes.size() > piece.stamp.size)
            throw changedWhileCopied(download.source);
        return piece;
    };
    FilePiece piece = pieceAt(0);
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
        piece = pieceAt(done);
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

Error changedWhileCopied(const Path& file)
{
    return Error(msg("%1 changed while it was being copied. Try again.", file));
}

bool isPlainFileName(const std::string& name)
{
    return !name.empty() && name != "." && name != ".." &&
           name.find_first_of(std::string_view("/\0", 2)) == std::string::npos;
}

void PieceSize::record(std::size_t sent, double seconds)
{
    constexpr double wantedSeconds = 0.5;
    constexpr std::size_t leastBytes = 16 << 10;
    // A short piece took about one round trip, which says nothing about the link's rate.
    if (sent < m_bytes / 2 && seconds < wantedSeconds)
        return;
    const double factor = std::clamp(wantedSeconds / seconds, 0.25, 4.0);
    m_bytes = std::clamp(static_cast<std::size_t>(static_cast<double>(m_bytes) * factor),
                         leastBytes, mostPieceBytes);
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
    try {
        PieceSize size;
        for (const Download& download : downloads) {
            downloadFile(workspace, download, size, progress);
            written.push_back(download.target);
        }
    } catch (const Error&) {
        // Half a model is of no use, and would be in the way of the next attempt.
        std::error_code gone;
        for (const Path& file : written)
            std::filesystem::remove(file, gone);
        throw;
    }
    return written;
}

void downloadAs(Workspace& workspace, const Path& source, const Path& target,
                const Progress& progress)
{
    PieceSize size;
    downloadFile(workspace, {source, target}, size, progress);
}

} // namespace lathe

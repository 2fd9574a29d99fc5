#include "workspace/api/uploads.h"

#include "base/clock.h"
#include "base/hash.h"
#include "workspace/api/workspace.h"

#include <condition_variable>
#include <mutex>
#include <set>

namespace lathe {
namespace {

constexpr std::size_t mostPiecesInACall = 2000;

struct LocalContent {
    Path file;
    FileStamp stamp;
    std::string hash;
};

/// A form checks its job after every edit, so a file is hashed again only when it has changed.
LocalContent contentAt(const Path& file, const Progress& progress)
{
    static std::mutex mutex;
    static std::map<Path, LocalContent> known;
    const FileStamp stamp = FileStamp::of(File::openToRead(file));
    {
        const std::lock_guard lock(mutex);
        if (const auto found = known.find(file);
            found != known.end() && found->second.stamp == stamp)
            return found->second;
    }
    // A file that is written again within one tick of the file system's clock keeps its stamp.
    const bool isSettled = wallTime() - stamp.seconds() > 2;
    LocalContent content{file, stamp, Hasher().addFile(file, progress).finish()};
    const std::lock_guard lock(mutex);
    if (isSettled)
        known[file] = content;
    return content;
}

/// The uploads to one workspace that are under way. They take turns, so that one call at a time
/// fills the link, and two that need the same content send each piece once between them.
class UploadLane {
public:
    static std::shared_ptr<UploadLane> of(const Workspace& workspace)
    {
        static std::mutex mutex;
        static std::map<const Workspace*, std::weak_ptr<UploadLane>> lanes;
        const std::lock_guard lock(mutex);
        std::shared_ptr<UploadLane> lane = lanes[&workspace].lock();
        lanes[&workspace] = lane = lane ? lane : std::make_shared<UploadLane>();
        return lane;
    }

    /// Makes one call, and says how far `contents` then are. The first only asks what has arrived.
    ProgressUpdate sendNext(Workspace& workspace, const std::vector<LocalContent>& contents,
                            bool isFirst, const Progress& progress)
    {
        const Turn turn(*this, progress);
        const std::vector<UploadPiece> pieces =
            isFirst ? questionsAbout(contents) : nextPieces(contents);
        if (!pieces.empty())
            send(workspace, pieces, progress);
        ProgressUpdate update{.unit = ProgressUpdate::Unit::Bytes};
        for (const LocalContent& content : contents) {
            const std::uint64_t received = m_received[content.hash];
            if (update.stage.empty() && received < content.stamp.size)
                update.stage = msg("Uploading %1", content.file.filename());
            update.done += static_cast<std::int64_t>(received);
            update.total += static_cast<std::int64_t>(content.stamp.size);
        }
        return update;
    }

private:
    /// Holds the lane. Those who wait get it in the order in which they came.
    class Turn {
    public:
        Turn(UploadLane& lane, const Progress& progress) : m_lane(lane)
        {
            std::unique_lock lock(lane.m_mutex);
            lane.m_waiting.push_back(this);
            while (lane.m_waiting.front() != this) {
                if (progress.stopRequested && progress.stopRequested()) {
                    std::erase(lane.m_waiting, this);
                    throw Cancelled();
                }
                lane.m_turnEnded.wait_for(lock, std::chrono::milliseconds(50));
            }
        }
        ~Turn()
        {
            const std::lock_guard lock(m_lane.m_mutex);
            std::erase(m_lane.m_waiting, this);
            m_lane.m_turnEnded.notify_all();
        }
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;

    private:
        UploadLane& m_lane;
    };

    static std::vector<UploadPiece> questionsAbout(const std::vector<LocalContent>& contents)
    {
        std::vector<UploadPiece> pieces;
        pieces.reserve(contents.size());
        for (const LocalContent& content : contents)
            pieces.push_back({content.hash, content.stamp.size});
        return pieces;
    }

    std::vector<UploadPiece> nextPieces(const std::vector<LocalContent>& contents)
    {
        std::vector<UploadPiece> pieces;
        std::uint64_t room = m_size.bytes();
        for (const LocalContent& content : contents) {
            const std::uint64_t offset = m_received[content.hash];
            if (offset == content.stamp.size || room == 0 || pieces.size() == mostPiecesInACall)
                continue;
            const File file = File::openToRead(content.file);
            std::string bytes(std::min(room, content.stamp.size - offset), '\0');
            if (file.readAt(offset, bytes.data(), bytes.size()) < bytes.size() ||
                FileStamp::of(file) != content.stamp)
                throw changedWhileCopied(content.file);
            room -= bytes.size();
            pieces.push_back({content.hash, content.stamp.size, offset, std::move(bytes)});
        }
        return pieces;
    }

    void send(Workspace& workspace, const std::vector<UploadPiece>& pieces,
              const Progress& progress)
    {
        const Stopwatch stopwatch;
        const std::vector<std::uint64_t> received =
            workspace.upload(pieces, {{}, progress.stopRequested});
        WireReader::require(received.size() == pieces.size());
        std::size_t sent = 0;
        for (std::size_t i = 0; i < pieces.size(); ++i) {
            WireReader::require(received[i] <= pieces[i].size);
            m_received[pieces[i].hash] = received[i];
            sent += pieces[i].bytes.size();
        }
        if (sent > 0)
            m_size.record(sent, stopwatch.seconds());
    }

    std::mutex m_mutex;
    std::condition_variable m_turnEnded;
    std::vector<const Turn*> m_waiting; ///< the first has the lane
    std::map<std::string, std::uint64_t> m_received;
    PieceSize m_size;
};

} // namespace

UploadedTree uploadContents(Workspace& workspace, const std::vector<LocalFile>& files,
                            const Progress& progress)
{
    UploadedTree tree;
    std::vector<LocalContent> contents;
    std::set<std::string> hashes;
    for (const LocalFile& file : files) {
        if (file.staysLink && std::filesystem::is_symlink(file.source)) {
            tree.files.push_back(
                {.name = file.name, .linkTarget = std::filesystem::read_symlink(file.source)});
            continue;
        }
        const LocalContent content = file.isStandIn ? LocalContent{file.source, {}, hashOf("")}
                                                    : contentAt(file.source, progress);
        tree.files.push_back({.name = file.name,
                              .hash = content.hash,
                              .permissions = std::filesystem::status(file.source).permissions(),
                              .modified = content.stamp.modified});
        if (hashes.insert(content.hash).second)
            contents.push_back(content);
    }
    const auto lane = UploadLane::of(workspace);
    for (bool isFirst = true; !contents.empty(); isFirst = false) {
        const ProgressUpdate update = lane->sendNext(workspace, contents, isFirst, progress);
        if (update.done == update.total)
            break;
        progress.report(update);
    }
    return tree;
}

} // namespace lathe

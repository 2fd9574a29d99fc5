#include "models/hub/download.h"

#include "base/hash.h"
#include "models/hub/http.h"
#include "system/file_lock.h"
#include "system/missing_dependency.h"

#include <thread>

namespace lathe {
namespace {

/// Downloads the bytes that `file` still lacks, and returns the HTTP status. Throws NetworkError
/// when the transfer breaks.
long fetchRest(const RemoteFile& remote, File& file, const Progress& progress)
{
    if (!remote.size)
        file.truncate(0);
    std::uint64_t size = file.size();
    bool started = false;
    const auto append = [&](std::string_view bytes, long status) {
        constexpr long partialContent = 206;
        if (!std::exchange(started, true) && status != partialContent)
            file.truncate(size = 0);
        size += bytes.size();
        if (size > remote.size.value_or(size))
            throw InputError(msg("%1 is longer than the server said it would be.", remote.url));
        file.write(bytes);
        progress.report({msg("Downloading %1", remote.name), static_cast<std::int64_t>(size),
                         static_cast<std::int64_t>(remote.size.value_or(0)),
                         ProgressUpdate::Unit::Bytes});
    };
    HttpRequest request{remote.url, remote.bearerToken, size, append};
    request.isImpatient = MissingDependencies::areCollected();
    const long status = performRequest(request, progress).status;
    if (status / 100 == 2 && size < remote.size.value_or(size))
        throw NetworkError(
            msg("Cannot fetch all of %1: the server answered %2.", remote.url, status));
    return status;
}

/// Downloads the file, resuming after broken transfers until three of them have made no progress.
/// One is enough where a desktop can send the file instead.
void fetchWhole(const RemoteFile& remote, File& file, const Progress& progress)
{
    long status = remote.size && file.size() >= *remote.size ? 200 : 0;
    std::uint64_t furthest = file.size();
    const int mostFruitless = MissingDependencies::areCollected() ? 1 : 3;
    for (int fruitless = 0; status == 0;) {
        try {
            status = fetchRest(remote, file, progress);
        } catch (const NetworkError& error) {
            if (file.size() <= furthest && ++fruitless == mostFruitless)
                throw NetworkError(sentences(
                    {error.message(), msg("Try again: the download continues where it ended.")}));
            furthest = std::max(furthest, file.size());
            status = file.size() == remote.size ? 200 : 0;
            std::this_thread::sleep_for(std::chrono::milliseconds(300 * fruitless));
        }
    }
    if (status / 100 != 2)
        throw NetworkError(
            msg("Cannot fetch %1: the server answered %2. Try again later.", remote.url, status));
}

bool matchesChecksum(const RemoteFile& remote, const Path& path, const Progress& progress)
{
    if (remote.checksum.size() == 64)
        return hashFile(path, progress) == remote.checksum;
    return Hasher(Hasher::Algorithm::Sha1)
               .add("blob " + std::to_string(std::filesystem::file_size(path)) + '\0')
               .addFile(path, progress)
               .finish() == remote.checksum;
}

} // namespace

void downloadFile(const RemoteFile& remote, const Path& target, const Progress& progress)
{
    const Path partial = target.string() + ".lathe-incomplete";
    std::optional<FileLock> lock;
    while (!std::filesystem::exists(target) && !(lock = FileLock::tryAcquire(partial))) {
        progress.report({msg("Waiting for another download of %1", remote.name)});
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
    if (std::filesystem::exists(target))
        return;

    File file = File::openToAppend(partial);
    fetchWhole(remote, file, progress);
    if (!matchesChecksum(remote, partial, progress)) {
        std::filesystem::remove(partial);
        throw InputError(
            msg("The download of %1 does not match its checksum and was discarded. Try again.",
                remote.url));
    }
    file.sync();
    renamePath(partial, target);
}

} // namespace lathe

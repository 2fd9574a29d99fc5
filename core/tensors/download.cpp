#include "tensors/download.h"

#include "base/file_lock.h"
#include "base/hash.h"
#include "tensors/http.h"

#include <thread>

namespace lathe {
namespace {

void fetchRest(const RemoteFile& remote, File& file, const Progress& progress)
{
    std::uint64_t size = file.size();
    bool started = false;
    const auto append = [&](std::string_view bytes, long status) {
        constexpr long partialContent = 206;
        if (!std::exchange(started, true) && status != partialContent)
            file.truncate(size = 0);
        size += bytes.size();
        if (size > remote.size)
            throw InputError(remote.url + " is longer than the server said it would be.");
        file.write(bytes);
        progress.report({"Downloading " + remote.name, static_cast<std::int64_t>(size),
                         static_cast<std::int64_t>(remote.size), ProgressUpdate::Unit::Bytes});
    };
    const long status =
        performRequest({remote.url, remote.bearerToken, size, append}, progress).status;
    if (status / 100 != 2 || size < remote.size)
        throw NetworkError("Cannot fetch all of " + remote.url + ": the server answered " +
                           std::to_string(status) + ".");
}

bool matchesChecksum(const RemoteFile& remote, const Path& path, const Progress& progress)
{
    if (remote.checksum.size() == 64)
        return hashFile(path, progress) == remote.checksum;
    return Hasher(Hasher::Algorithm::Sha1)
               .add("blob " + std::to_string(remote.size) + '\0')
               .addFile(path, progress)
               .finish() == remote.checksum;
}

} // namespace

void downloadFile(const RemoteFile& remote, const Path& target, const Progress& progress)
{
    const Path partial = target.string() + ".lathe-incomplete";
    std::optional<FileLock> lock;
    while (!std::filesystem::exists(target) && !(lock = FileLock::tryAcquire(partial))) {
        progress.report({"Waiting for another download of " + remote.name});
        std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
    if (std::filesystem::exists(target))
        return;

    File file = File::openToAppend(partial);
    for (int fruitless = 0; file.size() < remote.size;) {
        const std::uint64_t before = file.size();
        try {
            fetchRest(remote, file, progress);
        } catch (const NetworkError& error) {
            if (file.size() <= before && ++fruitless == 3)
                throw NetworkError(std::string(error.what()) +
                                   " Try again: the download continues where it ended.");
            std::this_thread::sleep_for(std::chrono::milliseconds(300 * fruitless));
        }
    }
    if (!matchesChecksum(remote, partial, progress)) {
        std::filesystem::remove(partial);
        throw InputError("The download of " + remote.url +
                         " does not match its checksum and was discarded. Try again.");
    }
    file.sync();
    renamePath(partial, target);
}

} // namespace lathe

#include "workspace/remote/receipts.h"

#include "base/clock.h"
#include "models/hub/hub_cache.h"
#include "system/file_lock.h"
#include "workspace/remote/methods.h"

#include <sys/stat.h>
#include <thread>

namespace lathe {
namespace {

std::string storedReply(const File& receipt)
{
    try {
        return decoded<std::string>(receipt.readFrom(1));
    } catch (const Error&) {
        throw Error(msg("Lathe on the server was ended while it handled this request. Look whether "
                        "it took effect before you repeat it."));
    }
}

} // namespace

Receipts::Receipts(Path folder) : m_folder(std::move(folder))
{
    std::error_code failsAgainLater;
    std::filesystem::create_directories(m_folder.parent_path(), failsAgainLater);
    mkdir(m_folder.c_str(), S_IRWXU);
}

std::string Receipts::replyOnce(const std::string& token, const std::function<std::string()>& serve,
                                const Progress& progress) const
{
    WireReader::require(isHexName(token, 32));
    const Path path = m_folder / token;
    std::optional<FileLock> lock;
    // This wait cannot be cancelled, since the reply would then say that nothing has happened.
    while (!(lock = FileLock::tryAcquire(path)))
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    // An empty receipt means "not begun", and one byte "begun". The reply follows that byte.
    File receipt = File::openToUpdate(path);
    if (receipt.size() > 0)
        return storedReply(receipt);
    progress.throwIfStopped();
    removeOld();
    receipt.truncate(1);
    receipt.sync();
    std::string reply = serve();
    WireReader reader(reply);
    try {
        if (const auto failure = CallFailure::in(reader);
            failure && failure->kind == CallFailure::Kind::Cancelled)
            receipt.truncate(0);
        else
            receipt.writeAt(1, encoded(reply));
    } catch (const Error&) {
        // On a full disk the reply itself must still go out.
    }
    return reply;
}

void Receipts::removeOld() const
{
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(m_folder, ignored)) {
        if (wallTime() - FileStamp::of(entry.path()).seconds() > secondsKept)
            std::filesystem::remove(entry.path(), ignored);
    }
}

} // namespace lathe

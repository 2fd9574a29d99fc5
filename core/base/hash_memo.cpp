#include "base/hash_memo.h"
#include "base/clock.h"
#include <sys/stat.h>

namespace lathe {
namespace {

thread_local HashMemo* activeHashMemo = nullptr;

std::string todaysPrefix()
{
    return std::to_string(static_cast<std::int64_t>(wallTime() / 86400)) + " ";
}

/// The memo's key for a file. It is "" (not cached) for a small file, and for one so new that its
/// next change might get the same ctime.
std::string identityOfFile(const Path& file)
{
    struct stat status {};
    if (stat(file.c_str(), &status) != 0 || status.st_size < 1 << 20 ||
        wallTime() - static_cast<double>(status.st_ctim.tv_sec) < 3)
        return {};
    return todaysPrefix() + Json{status.st_dev, status.st_ino, status.st_size,
                                 status.st_ctim.tv_sec, status.st_ctim.tv_nsec}
                                .dump();
}

} // namespace

HashMemo::HashMemo(const Json& known) : m_outer(std::exchange(activeHashMemo, this))
{
    for (const auto& [identity, hash] : known.items()) {
        if (identity.starts_with(todaysPrefix()))
            m_known[identity] = hash;
    }
}

HashMemo::~HashMemo()
{
    activeHashMemo = m_outer;
}

std::string HashMemo::recall(const Path& file, const std::function<std::string()>& hash)
{
    const std::string identity = activeHashMemo == nullptr ? "" : identityOfFile(file);
    if (identity.empty())
        return hash();
    Json& known = activeHashMemo->m_known;
    if (!known.value(identity, Json()).is_string()) {
        const std::string found = hash();
        known[identity] = found;
    }
    return known[identity];
}

} // namespace lathe

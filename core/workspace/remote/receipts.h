#pragma once

#include "base/files.h"
#include "base/progress.h"

namespace lathe {

/// The replies to requests that must happen once, kept in files under the tokens that the client
/// chose. A request that is sent again, to any process of this user, gets its first reply.
class Receipts {
public:
    /// Receipts are removed after that long. A client stops sending a request well before.
    static constexpr double secondsKept = 30 * 24 * 3600;

    /// It makes the folder now, so that a disk that fills up later can still take a receipt.
    explicit Receipts(Path folder);

    /// Returns the stored reply, after waiting for whoever works on it, or else that of `serve`.
    /// A request that was cancelled has not happened, so it leaves no receipt.
    std::string replyOnce(const std::string& token, const std::function<std::string()>& serve,
                          const Progress& progress) const;

private:
    void removeOld() const;

    Path m_folder;
};

} // namespace lathe

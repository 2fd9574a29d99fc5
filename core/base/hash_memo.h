#pragma once

#include "base/json.h"
#include <functional>

namespace lathe {

/// While it lives, hashFile() on this thread reads no large file twice, unless the file system says
/// that it has changed. That cannot be forged by setting a file's time, but a failing disk goes
/// unseen, so a memo must not outlive one launch.
class HashMemo {
public:
    /// From an earlier one's known(). Anything else counts as nothing.
    explicit HashMemo(Json known = {});
    ~HashMemo();
    HashMemo(const HashMemo&) = delete;
    HashMemo& operator=(const HashMemo&) = delete;

    const Json& known() const { return m_known; }

    /// What this thread's memo knows of the file, else what `hash` gives.
    static std::string recall(const Path& file, const std::function<std::string()>& hash);

private:
    Json m_known;
    HashMemo* m_outer;
};

} // namespace lathe

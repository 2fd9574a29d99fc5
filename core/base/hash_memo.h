#pragma once

#include "base/json.h"
#include <functional>

namespace lathe {

/// A cache of file hashes. While it lives, hashFile() on this thread reads no large file twice,
/// unless the file's inode, size or ctime has changed. Setting a file's mtime cannot hide a change,
/// but a failing disk goes unseen, so a hash is recalled only on the day on which it was made.
class HashMemo {
public:
    /// `known` is an earlier memo's known(). Its entries of other days, and a value of any other
    /// shape, are ignored.
    explicit HashMemo(const Json& known = {});
    ~HashMemo();
    HashMemo(const HashMemo&) = delete;
    HashMemo& operator=(const HashMemo&) = delete;

    const Json& known() const { return m_known; }

    /// The file's hash from this thread's memo if it is there, else the result of `hash`.
    static std::string recall(const Path& file, const std::function<std::string()>& hash);

private:
    Json m_known = Json::object();
    HashMemo* m_outer;
};

} // namespace lathe

#pragma once

#include "base/progress.h"
#include "logs/media.h"

namespace lathe {

/// Remembers how far a file that is appended to has been read.
class GrowingFile {
public:
    /// Takes the bytes that start at a place, and returns how many of them it has consumed.
    using Parser = std::function<std::size_t(std::string_view bytes, const LogPlace& start)>;

    explicit GrowingFile(const Path& path) : m_next{std::make_shared<const Path>(path)} {}

    const Path& path() const { return *m_next.file; }
    /// That of the last reading.
    const FileStamp& stamp() const { return m_stamp; }
    /// Whether what has been read is still the start of the file, whose stamp is now `now`.
    bool hasOnlyGrown(const FileStamp& now) const;
    /// Passes all that has not been consumed yet to `parse`, in blocks.
    void readOn(const FileStamp& now, const Parser& parse, const Progress& progress);

private:
    LogPlace m_next;
    FileStamp m_stamp;
    std::string m_lastBytes; ///< those just before m_next, to detect a rewritten file
};

} // namespace lathe

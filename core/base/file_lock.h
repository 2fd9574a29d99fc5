#pragma once

#include "base/files.h"

#include <optional>

namespace lathe {

/// An exclusive lock on a file. Child processes that inherit the descriptor share it, and the
/// kernel releases it when the last of them ends, however it ends.
class FileLock {
public:
    /// Nothing when somebody else holds it.
    static std::optional<FileLock> tryAcquire(const Path& path);
    /// Waits for a lock that is only ever held for a moment. Throws Error after some seconds.
    static FileLock acquire(const Path& path);
    /// Looks without taking, so that a look never makes tryAcquire fail.
    static bool isHeld(const Path& path);

    int descriptor() const { return m_file.descriptor(); }

private:
    explicit FileLock(File file) : m_file(std::move(file)) {}

    File m_file;
};

} // namespace lathe

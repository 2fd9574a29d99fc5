#pragma once

#include "base/files.h"
#include "base/progress.h"

#include <optional>

namespace lathe {

/// An exclusive lock on a file. Child processes that inherit the descriptor share it, and the
/// kernel releases it when the last of them ends, however it ends.
class FileLock {
public:
    /// Takes the lock, or gives nullopt when somebody else holds it.
    static std::optional<FileLock> tryAcquire(const Path& path);
    /// Waits for the lock, and throws Error if it is still held after `seconds`.
    static FileLock acquire(const Path& path, int seconds = 30);
    /// Waits for the lock for as long as it takes, or until `progress` is stopped. `stage` is
    /// reported meanwhile.
    static FileLock waitFor(const Path& path, const Progress& progress, const Message& stage = {});
    /// Tests the lock without taking it, so that a test never makes tryAcquire() fail.
    static bool isHeld(const Path& path);

    int descriptor() const { return m_file.descriptor(); }

private:
    explicit FileLock(File file) : m_file(std::move(file)) {}

    File m_file;
};

} // namespace lathe

#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

/// A process of this machine, as /proc listed it.
struct ProcessEntry {
    int pid = 0;
    int parent = 0;
    std::string name; ///< the first 15 bytes of its program's name
};

std::vector<ProcessEntry> listProcesses();
/// The text of /proc/PID/FILE; "" if the process is gone, or is not this user's to look at.
std::string readProcessFile(int pid, const std::string& file);

/// A handle on one process. Unlike a pid, it is never reused for another process, so what is
/// checked after the handle is made holds for the process that gets its signals.
class ProcessHandle {
public:
    explicit ProcessHandle(int pid);

    int pid() const { return m_pid; }
    /// The parent's pid, or 0 once this process has ended.
    int parent() const;
    std::vector<std::string> arguments() const;
    /// Whether the process holds the FileLock on `file`, taken by itself or inherited.
    bool holdsLock(const Path& file) const;
    /// Sends a signal. False if the process is gone, or is another user's.
    bool signal(int number) const;

private:
    int m_pid;
    Descriptor m_folder;
};

} // namespace lathe

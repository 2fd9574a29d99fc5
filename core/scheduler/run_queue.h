#pragma once

#include "scheduler/queue_ticket.h"
#include "system/file_lock.h"

namespace lathe {

/// A snapshot of the queue, for the command line and the window.
struct QueueView {
    struct Entry {
        std::string id;
        std::string name;
        std::size_t position = 0; ///< among those that wait, from 1; 0 while it runs
        Message status;           ///< what the run waits for, or which devices it has
    };

    bool isPaused = false;
    std::vector<Entry> entries; ///< the running ones first

    /// The queue as the command line prints it.
    Json toJson() const;
};

/// Starts runs as devices come free. All its state is in files, and any process may advance
/// it: a launch does, a supervisor does when its run ends, and while runs wait a queue process does
/// every second. Processes and threads may use it at once.
class RunQueue {
public:
    /// `programs` is the folder with lathe.
    RunQueue(Path workspace, Path programs)
        : m_workspace(std::move(workspace)), m_programs(std::move(programs))
    {
    }

    /// Queues a run. The caller holds the run's lock, has recorded it as Queued, and advances the
    /// queue once the lock is released. Without `needs`, the run waits for another launcher.
    void add(const RunFolder& run, const std::optional<DeviceNeeds>& needs) const;
    /// Removes the run's ticket, which frees its devices. The caller holds the run's lock.
    void release(const RunFolder& run) const;
    /// Records a waiting run as Stopped. Returns false for a run that is not waiting.
    bool withdraw(const RunFolder& run) const;

    /// Starts every run that can start. Returns whether runs are left for a queue process.
    bool advance() const;
    /// Advances if runs wait without a queue process, as after a reboot. Cheap, and never throws.
    void wake() const;
    /// A paused queue starts no runs. Runs that have started go on.
    void setPaused(bool paused) const;
    /// Moves a waiting run to `position`, counted from 1. Throws InputError unless the run waits.
    void move(const RunFolder& run, std::size_t position) const;
    QueueView view() const;

private:
    Path folder() const { return m_workspace / "queue"; }
    Path queueProcessLockFile() const;
    bool isPaused() const { return std::filesystem::exists(folder() / "paused"); }
    FileLock lock() const;
    /// The tickets in queue order. `stale` gets the runs with a ticket that neither wait nor run.
    std::vector<QueueTicket> tickets(std::vector<RunFolder>* stale = nullptr) const;
    /// Starts the run's supervisor. Returns false if another process holds the run's lock.
    bool start(QueueTicket& ticket) const;
    void startQueueProcess() const;

    Path m_workspace;
    Path m_programs;
};

/// Forks a queue process. The caller must have inherited the queue process's lock.
void keepQueueInBackground(const Path& workspace);

} // namespace lathe

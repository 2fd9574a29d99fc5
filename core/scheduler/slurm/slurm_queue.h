#pragma once

#include "scheduler/run_queue.h"
#include "scheduler/slurm/slurm_submission.h"

namespace lathe {

/// The runs of a workspace that go to Slurm. They take none of this machine's devices. Only
/// submit() calls Slurm; all other calls to it are the watcher's, so that a controller which hangs
/// holds up no listing and no stop.
class SlurmQueue {
public:
    /// `programs` is the folder with lathe, which the compute nodes must see too.
    SlurmQueue(Path workspace, Path programs)
        : m_workspace(std::move(workspace)), m_programs(std::move(programs))
    {
    }

    /// Queues a run with this process's environment. The caller holds the run's lock, has recorded
    /// it as Queued, and calls submit() once the lock is released.
    static void add(const RunFolder& run, const SlurmRequest& request);
    /// Runs sbatch for each of this user's runs that has not been submitted, unless the queue is
    /// paused. A run that Slurm refuses has failed. Returns false if Slurm cannot take jobs just
    /// now, which leaves the remaining runs to the watcher.
    bool submit() const;
    /// Records a run that is not running as Stopped, and leaves its job for the watcher to cancel.
    /// Returns false if its job has started.
    static bool withdraw(const SlurmSubmission& submission);

    /// This user's submissions that the watcher has work with.
    std::vector<SlurmSubmission> watched() const;
    /// Starts the watcher if there is work and it is not running. Returns whether it did.
    bool startWatcher() const;
    /// Calls startWatcher(), and gives a new watcher up to a second to bring the runs up to date.
    /// Cheap, and never throws.
    void wake() const;
    /// When Slurm was last asked, and whether that round is over. All watchers of a user share it.
    Path roundFile() const;

    /// Adds the runs that wait or run to a view of the local queue.
    void addTo(QueueView& view) const;

private:
    bool isPaused() const { return pathExists(m_workspace / "queue" / "paused"); }
    bool submit(const SlurmSubmission& submission) const;

    Path m_workspace;
    Path m_programs;
};

} // namespace lathe

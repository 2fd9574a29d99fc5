#pragma once

#include "options/sweep.h"
#include "runs/provenance/checkout.h"
#include "scheduler/run_queue.h"

#include <span>

namespace lathe {

/// The arguments of one launch or resume, besides the job itself.
struct LaunchRequest {
    std::int64_t stopAt = 0;           ///< an absolute step; 0 is off
    std::vector<std::string> settings; ///< overrides of the job's options, each "a.b=v"
    Path base = ".";                   ///< the folder that paths in the settings are relative to
    bool isExternal = false;           ///< another launcher, such as torchrun, is to start it
    /// What to apply in place of a setting, such as one that names the uploaded copy of its file.
    std::map<std::string, std::string> substitutes;
    /// For a command whose directory is an uploaded copy: the state of the original.
    std::optional<Checkout> checkout;
};

/// Makes and resumes runs, and puts them in the queue. A refusal changes nothing.
class Launcher {
public:
    /// `programs` is the folder with lathe and lathe-worker.
    Launcher(const Path& workspace, const Path& programs)
        : m_runs(workspace / "runs"), m_programs(programs), m_queue(workspace, programs)
    {
    }

    RunFolder launch(const Job& job, const LaunchRequest& request, const Progress& progress) const;
    /// Launches the runs of a sweep. All are checked before the first is created.
    std::vector<RunFolder> sweep(const Job& job, const LaunchRequest& request,
                                 const SweepRequest& sweep, const Progress& progress) const;
    void resume(const RunFolder& run, const LaunchRequest& request, const Progress& progress) const;

private:
    struct Draft;

    /// Checks and prepares a job. `hashes` are the known file hashes, as HashMemo takes them.
    Draft draft(const Job& given, const LaunchRequest& request, const Json& hashes,
                const Progress& progress) const;
    /// Reads the code of those drafts that are commands, once for each directory.
    void addCode(std::span<Draft> drafts, const LaunchRequest& request,
                 const Progress& progress) const;
    RunFolder unusedFolder() const;
    void create(Draft checked, const RunFolder& run, const std::string& sweep) const;
    /// Queues the run, or records it as failed if it cannot. The caller holds the run's lock.
    void enqueue(const RunFolder& run, const std::optional<DeviceNeeds>& needs) const;

    Path m_runs;
    Path m_programs;
    RunQueue m_queue;
};

} // namespace lathe

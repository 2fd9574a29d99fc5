#pragma once

#include "jobs/job.h"
#include "runs/run_folder.h"

namespace lathe {

/// What may be said about one launch of a run.
struct LaunchRequest {
    std::int64_t stopAt = 0;           ///< an absolute step; 0 is off
    std::vector<std::string> settings; ///< "a.b=v"
    Path base = ".";                   ///< that paths in the settings are relative to
};

/// Makes and resumes runs, and hands each to a supervisor of its own.
class Launcher {
public:
    /// `programs` is the folder with lathe and lathe-worker.
    explicit Launcher(Path programs) : m_programs(std::move(programs)) {}

    /// A refusal leaves nothing in `runs`.
    RunFolder launch(const Path& runs, Job job, const LaunchRequest& request,
                     const Progress& progress) const;
    /// A refusal changes nothing.
    void resume(const RunFolder& run, const LaunchRequest& request, const Progress& progress) const;

private:
    void startSupervisor(const RunFolder& run, int lock) const;

    Path m_programs;
};

} // namespace lathe

#pragma once

#include "runs/worker_process.h"

namespace lathe {

/// Why Slurm ends a job, or has ended it.
enum class SlurmEnding { None, Cancelled, TimeLimit, Preempted, Requeued, NodeFailure, Memory };

/// Reads the notice that Slurm puts into a job's output when it ends the job. That is there when
/// the controller has forgotten the job, and it tells a cancellation from a preemption while squeue
/// says only COMPLETING.
SlurmEnding endingInOutput(const std::string& output);
/// The ending that a job state such as TIMEOUT stands for.
SlurmEnding endingOfState(const std::string& state);
/// The state and the cause to record for a run whose job has ended so, and does not go on.
/// `ending` is not None.
Outcome outcomeOfEnding(SlurmEnding ending, std::int64_t job, const RunFolder& run);

/// Whether a job in that state, as squeue prints it, is over.
bool isFinalSlurmState(const std::string& state);
/// Whether a job in that state has no process that is running.
bool isWaitingSlurmState(const std::string& state);

} // namespace lathe

#pragma once

#include "runs/worker_process.h"
#include "scheduler/slurm/slurm_submission.h"

namespace lathe {

/// The whole of a run's Slurm job: it supervises the run, and then records its end or, at the time
/// limit and on preemption, requeues the job. It needs no process on the login node. Returns the
/// state that it leaves the run in, or nothing if the submission is not, or no longer, this job's.
std::optional<Outcome> superviseSlurmJob(const SlurmSubmission& submission);

} // namespace lathe

#pragma once

#include "options/job.h"

// What a job with `compute.scheduler: slurm` asks Slurm for.
namespace lathe {

/// Whether the job goes to Slurm and is to have GPUs there. With compute.device at auto and no GPUs
/// in compute.slurm, that is so if its partition has any. sinfo is asked then, and its answer is
/// kept for some minutes. Throws InputError when sinfo is missing or does not answer.
bool asksSlurmForGpus(const Job& job);

/// Sets compute.ranks to the number of tasks that compute.slurm implies, if those options have
/// changed since `before` and the number of ranks has not. Where the default model depends on the
/// device, it also sets compute.device, so that the login node's devices do not decide.
void fitJobToSlurm(Job& job, const Job& before);

/// sbatch's options for a prepared job: those of compute.slurm, then the tasks, CPUs, GPUs and
/// warning signal that it leaves open. Adds warnings to `report`, and throws InputError for
/// options that contradict each other and when sbatch is missing.
std::vector<std::string> sbatchOptionsFor(const Job& job, CheckReport& report);

/// The seconds in a time as Slurm writes it, such as 10, 4:00:00 or 2-12. Nothing for no limit, and
/// for any other text.
std::optional<std::int64_t> parseSlurmTime(std::string_view text);
/// How many seconds before a time limit of that length a run is asked to save.
std::int64_t secondsToSaveIn(std::int64_t limitSeconds);

} // namespace lathe

#pragma once

#include "options/job.h"

namespace lathe {

inline constexpr const char* schedulerKey = "compute.scheduler";
inline constexpr const char* slurmKey = "compute.slurm";

/// The job types with compute.scheduler and compute.slurm, which every job has. No job's own struct
/// holds them: only the scheduler reads them, and Job::prepare() passes them on as they were given.
std::vector<JobType> withSchedulerOptions(std::vector<JobType> types);

bool usesSlurm(const Job& job);
/// Gives `job` the compute.scheduler and compute.slurm of `source`.
void copySchedulerOptions(const Job& source, Job& job);

/// compute.slurm as it is stored: each of sbatch's long options with its value as text. Null unless
/// `value` is a mapping. Throws InputError for an option that Lathe must set itself.
Json slurmOptionsValue(const Json& value);
/// Whether sbatch takes the option without a value, as it does --exclusive.
bool isSlurmFlag(const std::string& name);

} // namespace lathe

#pragma once

#include "options/job.h"

namespace lathe {

/// The options to vary over a group of runs.
struct SweepRequest {
    static constexpr std::size_t mostRuns = 1000;

    /// Each is "a.b=" and then "v1,v2", "1..5", "uniform(0,1)" or "log(1e-5,1e-3)".
    std::vector<std::string> variations;
    std::int64_t samples = 0; ///< 0 is the whole grid
    std::int64_t seed = 0;    ///< seeds the random sampling, and the order of a sweep with halving
    bool halving = false;     ///< successive halving stops the runs that fall behind
    std::string metric;       ///< by which they do; "" for the job's main metric
    std::string goal;         ///< "min" or "max"; "" goes by the metric's name
};

/// The settings, as "a.b=v", of each run. A sample has no repeats, and each of its members is run
/// with every varied seed. Throws InputError.
std::vector<std::vector<std::string>> sweepSettings(const Job& job, const SweepRequest& request);

/// Whether a job trains, and so has a metric by which successive halving can compare its runs.
bool canBeHalved(const JobType& type);

/// The settings without their sections, such as "learning_rate=0.1 seed=2", for a run's name.
std::string briefSettings(const std::vector<std::string>& settings);

/// Throws InputError if a sweep varies a parameter that the command has no placeholder for, since
/// its runs would differ only by chance. `settings` are one run's, as "key=value".
void requireUsedParameters(const Job& job, const std::vector<std::string>& settings);

} // namespace lathe

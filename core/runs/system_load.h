#pragma once

#include "runs/run_folder.h"
#include "system/gpus/gpus.h"

namespace lathe {

// The machine's load while a run works. Its steps are the seconds that the run has worked, over all
// launches, so it is kept apart from the run's own metrics. The metrics are:
//
//   system/cpu               percent of one core, over all of the run's processes
//   system/memory            their resident megabytes, with shared pages counted once
//   system/gpuN/utilization  percent, of the whole GPU
//   system/gpuN/memory       megabytes that the run holds there

/// The GPUs that this process of a run was given.
std::vector<Gpu> gpusOfRun(const Job& job);

/// Starts the thread that samples this process's run, for its load and for peakRunMemory().
void recordSystemLoad(const RunFolder& run, const Job& job);

/// What has been recorded. A line that is damaged or half written is passed over.
MetricHistory readSystemLoad(const RunFolder& run);

} // namespace lathe

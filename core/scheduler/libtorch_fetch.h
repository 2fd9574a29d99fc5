#pragma once

#include "base/progress.h"
#include "options/job.h"
#include "system/file_lock.h"
#include "system/gpus/cuda_builds.h"

namespace lathe {

/// Fetches LibTorch into the user's cache, unless the worker in `programs` has a copy already that
/// serves this machine's devices. The copy appears whole or not at all, and of two commands one
/// fetches while the other waits. A failure is added to MissingDependencies.
void provideLibTorch(const Path& programs, const Progress& progress);

/// Fetches that build into the user's cache unless it is there, whatever this machine's GPUs are.
/// Returns the folder with its lib.
Path provideCudaBuild(const Path& programs, const CudaBuild& build, const Progress& progress);

/// As provideLibTorch(), for work that stays on the CPU.
void provideLibTorchForCpu(const Path& programs, const Progress& progress);

/// As provideLibTorch(), for the job's devices, and only if the job runs in lathe-worker.
void provideLibTorchFor(const Job& job, const Path& programs, const Progress& progress);

/// Waits until no other command writes LibTorch into the user's cache.
FileLock lockLibTorchCache(const Path& programs, const Progress& progress);

} // namespace lathe

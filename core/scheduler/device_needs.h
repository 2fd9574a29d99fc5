#pragma once

#include "options/job.h"
#include "system/gpus/gpus.h"

namespace lathe {

/// What a run must have to itself before it starts.
struct DeviceNeeds {
    static constexpr std::int64_t everyCore = 1'000'000;

    std::int64_t cores = 0;
    std::int64_t gpus = 0;
    std::vector<std::string> among; ///< the ids of the GPUs that would do
    std::uint64_t gpuBytes = 0;     ///< needed free on each GPU; 0 is three quarters of its memory
};

/// The number of worker processes (the world size) of a prepared job.
int ranksOf(const Job& job);

/// Whether the job computes with LibTorch, and on a GPU if there is one.
bool mayUseCuda(const Job& job);

/// Of the GPUs that this process sees, those that compute.devices allows and that the LibTorch of
/// the worker in `programs` can use. Throws InputError when a device or a precision that the job
/// asks for is not there, or when the machine has GPUs and the job can use none.
std::vector<Gpu> allowedGpus(const Job& job, const Path& programs);

/// The devices that the job needs on this machine. Its report gets the estimate of memory, and a
/// warning if ranks share a device. Throws as allowedGpus() does, and if the job fits no device. A
/// job for Slurm needs none, and its request is checked.
DeviceNeeds needsOf(PreparedJob& prepared, const Path& programs);

/// Whether the job names no model, and leaves open the device that its default depends on.
bool hasDefaultModelForDevice(const Job& job);

/// Sets the number of ranks to that of compute.devices, if the devices have changed since `before`
/// and the number of ranks has not. For a Slurm job it calls fitJobToSlurm().
void fitRanksToDevices(Job& job, const Job& before);

} // namespace lathe

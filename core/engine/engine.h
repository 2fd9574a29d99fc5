#pragma once

#include "runs/run_context.h"

// The engine's interface to lathe-worker and to its own jobs. It does not include LibTorch.

namespace lathe {

/// Runs a prepared job until it is Finished or Stopped. Throws Error with the cause otherwise.
RunState executeRun(RunContext& run);

/// A request that `lathe-worker serve` answers. A reply's fields named *_message(s) repeat others
/// as messageAsJson() values, so that the window can translate them.
struct WorkerCommand {
    std::string name;
    std::function<Json(const Json& request)> answer; ///< may keep a model loaded between requests
};

/// The jobs' commands, and then "probe".
std::vector<WorkerCommand> workerCommands();

/// All that the engine knows of a job that needs LibTorch. Each folder in engine/jobs makes one,
/// and engine.cpp lists them.
struct EngineJob {
    std::string name; ///< as in JobType
    Runner run = nullptr;
    /// Runs the probes of a model that this job trained. Null if that needs no LibTorch.
    Probes (*probe)(const Path& folder, const ModelSidecar& sidecar) = nullptr;
    std::vector<WorkerCommand> commands;
};

/// Runs the probes of a model folder's sidecar, in fp32 on the CPU. It can be passed as a Prober.
Probes answerProbes(const Path& folder);

std::string libTorchVersion();
/// Loads LibTorch's CUDA library, and touches no GPU. Returns why CUDA is unusable, as a clause;
/// empty if it finds a GPU.
Message loadCuda();
/// As loadCuda(), and then makes that GPU the current one and computes on it.
Message startCuda(int device);
/// Loads lathe-nccl.so, which needs no GPU. Returns the dynamic loader's error, or "".
std::string loadNccl();

} // namespace lathe

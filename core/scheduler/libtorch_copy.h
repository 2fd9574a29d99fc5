#pragma once

#include "system/gpus/cuda_builds.h"
#include "system/process.h"

#include <optional>

namespace lathe {

/// Lathe's folder in XDG_CACHE_HOME, or in ~/.cache.
Path userCacheFolder();

/// LibTorch's version and this machine's processor type, on which a desktop and a server must agree
/// for one to send it to the other. `programs` may be a checkout's.
std::string libTorchBuild(const Path& programs);

/// The build of the LibTorch whose lib folder is in `root`. Null for one that has no CUDA, or that
/// Lathe does not know.
const CudaBuild* cudaBuildIn(const Path& root);

/// Where the worker's LibTorch is. A checkout's worker is linked to its copy. A package has none,
/// only libtorch.txt beside its programs, which names the version that they were built for.
class LibTorchCopy {
public:
    /// `programs` is the folder with lathe-worker.
    explicit LibTorchCopy(const Path& programs);

    /// The version that a package needs; "" in a checkout.
    const std::string& pinned() const { return m_pinned; }
    /// The folder with LibTorch's lib and include: LATHE_TORCH_ROOT, else an earlier fetch, else
    /// what a checkout has installed, else the libraries in cpuOnlyFolder(). Of several builds, it
    /// is the one for this machine. Throws InputError when LATHE_TORCH_ROOT is not the pinned
    /// version.
    std::optional<Path> find() const;
    /// Why the worker cannot load LibTorch. Empty if it can.
    Message problem() const;
    /// Where a fetch puts the wheels' libraries.
    Path fetchedFolder(const CudaBuild& build = CudaBuild::all().front()) const;
    /// Where a server keeps the part of LibTorch that a desktop has sent for runs on the CPU.
    Path cpuOnlyFolder() const;
    /// Whether find() gives that part, which no run on a GPU may take.
    bool isCpuOnlyPart() const;
    /// Whether a run on a GPU needs a fetch first: there is no whole copy, or another build serves
    /// this machine better.
    bool needsFetchForGpus() const;
    /// Why the LibTorch that a run would have cannot use that GPU, as a clause; empty if it can.
    Message obstacleFor(const Gpu& gpu, const GpuSurvey& survey) const;
    /// Throws InputError, with the cause and the fix, if there is such an obstacle.
    void requireSupportFor(const Gpu& gpu, const GpuSurvey& survey) const;

    /// This process's environment with LibTorch on LD_LIBRARY_PATH. It is for the worker alone,
    /// which starts no other program. Throws Error when there is a problem().
    Environment workerEnvironment() const;

private:
    Path m_programs;
    std::string m_pinned;
};

} // namespace lathe

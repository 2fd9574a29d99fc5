#include "scheduler/libtorch_fetch.h"

#include "base/numbers.h"
#include "options/scheduler_options.h"
#include "scheduler/libtorch_copy.h"
#include "scheduler/machine_facts.h"
#include "scheduler/slurm/slurm_request.h"
#include "system/missing_dependency.h"

#include <unistd.h>

namespace lathe {
namespace {

constexpr int fetchLockDescriptor = 3;
constexpr int commandNotFound = 127;

/// One run of fetch_libtorch.py, whose opening comment describes the lines that it prints.
class LibTorchFetch {
public:
    LibTorchFetch(const Path& programs, const LibTorchCopy& copy, const CudaBuild& build)
        : m_script(programs / "fetch_libtorch.py"),
          m_version(copy.pinned() + (build.index.empty() ? "" : "+" + build.tag())),
          m_index(build.index), m_target(copy.fetchedFolder(build)),
          m_log(m_target.string() + ".log")
    {
    }

    void run(const FileLock& lock, const Progress& progress) const
    {
        PendingFolder pending(m_target);
        auto [ours, theirs] = makeChannel();
        Environment environment = currentEnvironment();
        if (std::string& index = environment["LATHE_TORCH_INDEX"]; index.empty())
            index = m_index;
        // The script shares the lock, so that no other fetch starts before this one has cleared up.
        ChildProcess script({"/usr/bin/env", "python3", "-I", m_script, m_version, pending.path(),
                             MissingDependencies::areCollected() ? "impatient" : "patient"},
                            {{STDOUT_FILENO, theirs.number()},
                             {STDERR_FILENO, File::create(m_log).descriptor()},
                             {fetchLockDescriptor, lock.descriptor()}},
                            environment);
        theirs = {};
        Json failure;
        try {
            failure = follow(LineChannel(std::move(ours)), progress);
        } catch (...) {
            script.wait(); // the channel is closed now, so the script ends pip and then itself
            throw;
        }
        const ChildProcess::Exit exit = script.wait();
        if (exit.status == commandNotFound)
            failure = {{"failure", "pip"}};
        if (exit.status != 0 || exit.signal != 0)
            throw Error(explain(failure));
        pending.commit();
    }

private:
    /// Returns the failure that the script reported, if any.
    static Json follow(LineChannel channel, const Progress& progress)
    {
        while (!channel.isClosed()) {
            progress.throwIfStopped();
            const auto line = channel.receive(100);
            if (!line)
                continue;
            Json news = parseJson(*line, msg("The fetch's report"));
            if (news.contains("failure"))
                return news;
            progress.report({stageOf(news.at("stage"), news.at("package")), news.at("done"),
                             news.at("total"), ProgressUpdate::Unit::Bytes});
        }
        return Json::object();
    }

    static Message stageOf(const std::string& stage, const std::string& package)
    {
        if (stage == "unpack")
            return msg("Fetching LibTorch once (unpacking %1)", package);
        if (stage == "fallback")
            return msg("LATHE_TORCH_INDEX failed, so the default index is used (downloading %1)",
                       package);
        return msg("Fetching LibTorch once (downloading %1)", package);
    }

    Message explain(const Json& failure) const
    {
        const std::string kind = failure.value("failure", "");
        const Path cache = m_target.parent_path();
        if (kind == "pip")
            return msg("LibTorch %1 is fetched with pip, but the python3 on PATH is missing or has "
                       "neither pip nor venv. Install one, or set LATHE_TORCH_ROOT to a copy of "
                       "that version.",
                       m_version);
        if (kind == "room")
            return msg(
                "LibTorch %1 does not fit into %2, where %3 is free. With CUDA it needs 6 GB while "
                "it is fetched. Make room, or set XDG_CACHE_HOME to a folder on another disk.",
                m_version, cache, formatBytes(freeBytesAt(cache)));
        if (kind == "offline")
            return msg("LibTorch %1 cannot be fetched, because pip cannot reach its index. Check "
                       "the network and pip's settings, or set LATHE_TORCH_ROOT to a copy of that "
                       "version. The log is %2.",
                       m_version, m_log);
        if (failure.contains("cause"))
            return msg("LibTorch %1 cannot be fetched: %2. The log is %3.", m_version,
                       failure.value("cause", ""), m_log);
        return msg("The fetch of LibTorch %1 ended early. The log is %2.", m_version, m_log);
    }

    Path m_script;
    std::string m_version;
    std::string m_index;
    Path m_target;
    Path m_log;
};

/// `needsCuda` is called only where its answer matters, since it may have to ask Slurm.
void provideCopy(const Path& programs, const std::function<bool()>& needsCuda,
                 const Progress& progress)
{
    const LibTorchCopy copy(programs);
    const auto isEnough = [&] { return copy.find() && !(copy.needsFetchForGpus() && needsCuda()); };
    if (copy.pinned().empty() || isEnough())
        return;
    const FileLock lock = lockLibTorchCache(programs, progress);
    if (isEnough())
        return;
    // For work on the CPU, the build that every mirror has will do.
    const CudaBuild& best = CudaBuild::forThisMachine();
    const CudaBuild& build = best.index.empty() || needsCuda() ? best : CudaBuild::all().front();
    try {
        LibTorchFetch(programs, copy, build).run(lock, progress);
    } catch (const Cancelled&) {
        throw;
    } catch (const Error&) {
        using enum Dependency::Kind;
        if (MissingDependencies::areCollected())
            MissingDependencies::add({needsCuda() ? LibTorchWithCuda : LibTorch, build.version,
                                      libTorchBuild(programs)});
        throw;
    }
}

bool hasNvidiaDriver()
{
    const GpuSurvey survey = surveyGpus();
    return !survey.driver.empty() || !survey.gpus.empty();
}

} // namespace

void provideLibTorch(const Path& programs, const Progress& progress)
{
    provideCopy(
        programs, [] { return hasNvidiaDriver() || !environmentVariable("LATHE_CUDA").empty(); },
        progress);
}

Path provideCudaBuild(const Path& programs, const CudaBuild& build, const Progress& progress)
{
    const Path folder = LibTorchCopy(programs).pinned().empty() ? programs / "checkout" : programs;
    const LibTorchCopy copy(folder);
    const FileLock lock = lockLibTorchCache(folder, progress);
    if (!pathExists(copy.fetchedFolder(build)))
        LibTorchFetch(folder, copy, build).run(lock, progress);
    return copy.fetchedFolder(build) / "torch";
}

void provideLibTorchForCpu(const Path& programs, const Progress& progress)
{
    provideCopy(
        programs, [] { return false; }, progress);
}

void provideLibTorchFor(const Job& job, const Path& programs, const Progress& progress)
{
    const auto needsCuda = [&] {
        if (usesSlurm(job))
            return asksSlurmForGpus(job);
        const Json device = job.type().has("compute.device") ? job.value("compute.device") : "auto";
        return device == "cuda" || (device != "cpu" && hasNvidiaDriver());
    };
    if (runnerOf(job) == nullptr)
        provideCopy(programs, needsCuda, progress);
}

FileLock lockLibTorchCache(const Path& programs, const Progress& progress)
{
    const Path file = LibTorchCopy(programs).fetchedFolder().string() + ".lock";
    createFolders(file.parent_path());
    return FileLock::waitFor(file, progress,
                             msg("Waiting for another command, which is fetching LibTorch"));
}

} // namespace lathe

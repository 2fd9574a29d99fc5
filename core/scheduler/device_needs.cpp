#include "scheduler/device_needs.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/starting_point.h"
#include "options/scheduler_options.h"
#include "options/shared_options.h"
#include "scheduler/slurm/slurm_request.h"

namespace lathe {
namespace {

std::int64_t wholeOption(const Job& job, const std::string& key, std::int64_t fallback)
{
    return job.type().has(key) ? job.value(key).get<std::int64_t>() : fallback;
}

/// The key that says how many GPUs the job takes.
std::string gpuCountKey(const Job& job)
{
    return job.type().has("compute.gpus") ? "compute.gpus" : "compute.ranks";
}

ComputeOptions computeOf(const Job& job)
{
    // Without LibTorch, only a user's own program can use a GPU.
    const bool isCpuOnly = runnerOf(job) != nullptr && !job.type().runsUserProgram;
    return isCpuOnly || !job.type().has("compute.device") ? ComputeOptions{.device = "cpu"}
                                                          : job.as<ComputeOptions>();
}

} // namespace

int ranksOf(const Job& job)
{
    return static_cast<int>(wholeOption(job, "compute.ranks", 1));
}

std::vector<Gpu> allowedGpus(const Job& job)
{
    const ComputeOptions compute = computeOf(job);
    if (compute.device == "cpu" || (compute.devices.empty() && !compute.chosenGpu()))
        return {};
    const GpuSurvey survey = surveyGpus();
    std::vector<Gpu> allowed = compute.devices.empty() ? survey.gpus : std::vector<Gpu>();
    for (const std::int64_t number : compute.devices) {
        if (number >= std::ssize(survey.gpus))
            throw InputError(
                survey.gpus.empty()
                    ? msg("compute.devices has GPU %1, but %2.", number, survey.problem)
                    : msg("compute.devices has GPU %1, but the last one here is %2.", number,
                          survey.gpus.size() - 1),
                "compute.devices");
        if (std::ranges::count(allowed, number, &Gpu::number) == 0)
            allowed.push_back(compute.chosenGpu(static_cast<int>(number)).value());
    }
    return allowed;
}

DeviceNeeds needsOf(const Job& job, CheckReport& report)
{
    if (usesSlurm(job)) {
        sbatchOptionsFor(job, report);
        return {};
    }
    if (job.givenValues().contains(slurmKey))
        report.warnings.push_back(
            msg("compute.slurm has no effect, since compute.scheduler is not slurm."));
    const std::vector<Gpu> allowed = allowedGpus(job);
    const int ranks = ranksOf(job);
    if (allowed.empty()) {
        const std::int64_t threads = wholeOption(job, "compute.threads", 0);
        if (ranks > 1 && ranks * std::max<std::int64_t>(threads, 1) > usableCores())
            report.warnings.push_back(msg("The %1 take turns on %2.", countOf(ranks, "rank"),
                                          countOf(usableCores(), "core")));
        return {.cores = threads > 0 ? threads * ranks : DeviceNeeds::everyCore};
    }

    DeviceNeeds needs{.gpus = wholeOption(job, gpuCountKey(job), 1),
                      .gpuBytes = static_cast<std::uint64_t>(computeOf(job).gpuMemory * 1e9)};
    for (const Gpu& gpu : allowed) {
        if (gpu.memoryBytes == 0 || gpu.memoryBytes >= needs.gpuBytes)
            needs.among.push_back(gpu.id);
    }
    if (needs.among.empty())
        throw InputError(
            msg("compute.gpu_memory is %1, and no GPU has that much.", formatBytes(needs.gpuBytes)),
            "compute.gpu_memory");
    if (const std::int64_t have = std::ssize(needs.among); needs.gpus > have) {
        if (ranks == 1)
            throw InputError(msg("compute.gpus is %1, but the job can have only %2 here.",
                                 needs.gpus, countOf(have, "GPU")),
                             "compute.gpus");
        report.warnings.push_back(msg("The %1 share %2, which is slower than one on each.",
                                      countOf(ranks, "rank"), countOf(have, "GPU")));
        needs.gpus = have;
    }
    return needs;
}

bool hasDefaultModelForDevice(const Job& job)
{
    return job.type().has("model.source") && !job.type().borrowedModel &&
           job.value("compute.device") == "auto" && !job.givenValues().contains("model.source") &&
           !job.givenValues().contains(startKey);
}

void fitRanksToDevices(Job& job, const Job& before)
{
    const auto isNew = [&](const std::string& key) {
        return job.givenValues().value(key, Json()) != before.givenValues().value(key, Json());
    };
    if (job.givenValues().contains("compute.devices") && isNew("compute.devices") &&
        !isNew(gpuCountKey(job)) && job.value("compute.device") != "cpu")
        job.set(gpuCountKey(job), job.value("compute.devices").size(), {});
    fitJobToSlurm(job, before);
}

} // namespace lathe

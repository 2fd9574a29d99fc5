#include "scheduler/device_needs.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/starting_point.h"
#include "options/scheduler_options.h"
#include "options/shared_options.h"
#include "scheduler/libtorch_copy.h"
#include "scheduler/slurm/slurm_request.h"

namespace lathe {
namespace {

/// The compute section of a job that has a MemoryEstimate.
struct TrainingCompute {
    ComputeOptions compute;

    void describe(OptionSet& set)
    {
        compute.describe(set);
        compute.describeTraining(set);
        compute.describeCheckpointing(set);
    }
};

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

/// The GPUs that compute.devices names, or all.
std::vector<Gpu> chosenGpus(const ComputeOptions& compute, const GpuSurvey& survey)
{
    std::vector<Gpu> chosen = compute.devices.empty() ? survey.gpus : std::vector<Gpu>();
    for (const std::int64_t number : compute.devices) {
        if (number >= std::ssize(survey.gpus))
            throw InputError(
                survey.gpus.empty()
                    ? msg("compute.devices has GPU %1, but %2.", number, survey.problem)
                    : msg("compute.devices has GPU %1, but the last one here is %2.", number,
                          survey.gpus.size() - 1),
                "compute.devices");
        if (std::ranges::count(chosen, number, &Gpu::number) == 0)
            chosen.push_back(survey.gpus[number]);
    }
    return chosen;
}

/// Removes the GPUs for which `require` throws InputError. The error is passed on if it is for the
/// last GPU left, or if the job names its GPUs.
void keepUsable(std::vector<Gpu>& gpus, const ComputeOptions& compute,
                const std::function<void(const Gpu&)>& require)
{
    for (std::size_t i = gpus.size(); i-- > 0;) {
        try {
            require(gpus[i]);
        } catch (const InputError&) {
            if (gpus.size() == 1 || !compute.devices.empty())
                throw;
            gpus.erase(gpus.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
}

/// Plans the job's memory on a GPU, or for null on the CPU. Throws InputError if it cannot fit.
MemoryPlan planFor(const PreparedJob& prepared, const Gpu* gpu, std::int64_t sharers)
{
    const ComputeOptions compute = prepared.job.as<TrainingCompute>().compute;
    const TrainingDevice device = TrainingDevice::of(compute, gpu, ranksOf(prepared.job), sharers);
    const MemoryPlan plan = MemoryPlan::make(prepared.memory, compute, device);
    if (!plan.fits)
        throw InputError(
            msg("Training needs about %1 even in %2, and a rank has %3 on the %4. Take a smaller "
                "model.source, or set model.freeze_embeddings.",
                formatBytes(plan.bytes), describePasses(plan.passes), formatBytes(device.bytes),
                gpu != nullptr ? gpu->name : "CPU"),
            "model.source");
    return plan;
}

void reportPlan(PreparedJob& prepared, const Gpu* gpu, std::int64_t sharers)
{
    if (!prepared.memory)
        return;
    const MemoryPlan plan = planFor(prepared, gpu, sharers);
    prepared.report.memoryBytes = plan.bytes;
    if (plan.passes != PassOptions{prepared.memory.batchSize})
        prepared.report.notes.push_back(msg("On the %1, training takes %2.",
                                            gpu != nullptr ? gpu->name : "CPU",
                                            describePasses(plan.passes)));
}

DeviceNeeds needsOnCpu(PreparedJob& prepared)
{
    const int ranks = ranksOf(prepared.job);
    const std::int64_t threads = wholeOption(prepared.job, "compute.threads", 0);
    if (ranks > 1 && ranks * std::max<std::int64_t>(threads, 1) > usableCores())
        prepared.report.warnings.push_back(msg("The %1 take turns on %2.", countOf(ranks, "rank"),
                                               countOf(usableCores(), "core")));
    reportPlan(prepared, nullptr, ranks);
    return {.cores = threads > 0 ? threads * ranks : DeviceNeeds::everyCore};
}

DeviceNeeds needsOnGpus(PreparedJob& prepared, std::vector<Gpu> gpus)
{
    const Job& job = prepared.job;
    const ComputeOptions compute = computeOf(job);
    const int ranks = ranksOf(job);
    DeviceNeeds needs{.gpus = wholeOption(job, gpuCountKey(job), 1),
                      .gpuBytes = static_cast<std::uint64_t>(compute.gpuMemory * 1e9)};
    std::erase_if(gpus, [&](const Gpu& gpu) {
        return gpu.memoryBytes > 0 && gpu.memoryBytes < needs.gpuBytes;
    });
    if (gpus.empty())
        throw InputError(
            msg("compute.gpu_memory is %1, and no GPU has that much.", formatBytes(needs.gpuBytes)),
            "compute.gpu_memory");
    if (prepared.memory)
        keepUsable(gpus, compute, [&](const Gpu& gpu) { planFor(prepared, &gpu, 1); });
    if (const std::int64_t have = std::ssize(gpus); needs.gpus > have) {
        if (ranks == 1)
            throw InputError(msg("compute.gpus is %1, but the job can have only %2 here.",
                                 needs.gpus, countOf(have, "GPU")),
                             "compute.gpus");
        prepared.report.warnings.push_back(msg("The %1 share %2, which is slower than one on each.",
                                               countOf(ranks, "rank"), countOf(have, "GPU")));
        needs.gpus = have;
    }
    const Gpu smallest = std::ranges::min(gpus, {}, &Gpu::memoryBytes);
    const std::int64_t sharers = (ranks + needs.gpus - 1) / needs.gpus;
    reportPlan(prepared, &smallest, sharers);
    if (prepared.memory && needs.gpuBytes == 0) {
        // The micro-batch can shrink on a GPU that others use, but the model's own state cannot.
        const std::uint64_t least =
            sharers * prepared.memory.bytes(TrainingDevice::of(compute, &smallest, ranks, sharers),
                                            {1, true});
        needs.gpuBytes = least > smallest.memoryBytes / 4 * 3 ? least : 0;
    }
    for (const Gpu& gpu : gpus)
        needs.among.push_back(gpu.id);
    return needs;
}

} // namespace

int ranksOf(const Job& job)
{
    return static_cast<int>(wholeOption(job, "compute.ranks", 1));
}

bool mayUseCuda(const Job& job)
{
    return runnerOf(job) == nullptr && computeOf(job).device != "cpu";
}

std::vector<Gpu> allowedGpus(const Job& job, const Path& programs)
{
    const ComputeOptions compute = computeOf(job);
    if (compute.device == "cpu")
        return {};
    // A user's program may need no GPU at all, and brings its own CUDA.
    const bool isOpen = !compute.devices.empty() || (!mayUseCuda(job) && compute.device == "auto");
    const GpuSurvey survey = isOpen ? surveyGpus() : compute.visibleGpus();
    std::vector<Gpu> gpus = chosenGpus(compute, survey);
    if (mayUseCuda(job))
        keepUsable(gpus, compute, [&](const Gpu& gpu) {
            LibTorchCopy(programs).requireSupportFor(gpu, survey);
            compute.requirePrecisionOn(gpu);
        });
    return gpus;
}

DeviceNeeds needsOf(PreparedJob& prepared, const Path& programs)
{
    const Job& job = prepared.job;
    if (usesSlurm(job)) {
        sbatchOptionsFor(job, prepared.report);
        return {};
    }
    if (job.givenValues().contains(slurmKey))
        prepared.report.warnings.push_back(
            msg("compute.slurm has no effect, since compute.scheduler is not slurm."));
    std::vector<Gpu> gpus = allowedGpus(job, programs);
    return gpus.empty() ? needsOnCpu(prepared) : needsOnGpus(prepared, std::move(gpus));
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

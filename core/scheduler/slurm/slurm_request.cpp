#include "scheduler/slurm/slurm_request.h"

#include "base/clock.h"
#include "base/name_words.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "options/scheduler_options.h"
#include "scheduler/device_needs.h"
#include "scheduler/slurm/slurm_programs.h"

#include <mutex>

namespace lathe {
namespace {

constexpr std::int64_t longestWarningSeconds = 300;
constexpr double secondsThatPartitionsAreKnown = 600;

/// A job's compute.slurm, to which Lathe adds its defaults.
class SbatchOptions {
public:
    explicit SbatchOptions(const Job& job)
        : m_values(job.givenValues().value(slurmKey, Json::object()))
    {
    }

    std::string text(const std::string& name) const { return m_values.value(name, ""); }
    bool has(const std::string& name) const { return m_values.contains(name) && !isOff(name); }
    void set(const std::string& name, const std::string& value) { m_values[name] = value; }
    void byDefault(const std::string& name, std::int64_t value)
    {
        if (!has(name))
            set(name, std::to_string(value));
    }

    std::optional<std::int64_t> count(const std::string& name) const
    {
        return has(name) ? std::optional(countIn(name, text(name))) : std::nullopt;
    }

    /// --nodes may be a range, such as 2-4.
    std::int64_t fewestNodes() const
    {
        const std::string nodes = text("nodes");
        return nodes.empty() ? 1 : countIn("nodes", nodes.substr(0, nodes.find_first_of("-,")));
    }
    bool hasFixedNodes() const { return parseInteger(text("nodes")).has_value(); }

    /// The number of tasks, where the options settle it.
    std::optional<std::int64_t> tasks() const
    {
        if (has("ntasks") || !has("ntasks-per-node") || !hasFixedNodes())
            return count("ntasks");
        return fewestNodes() * countIn("ntasks-per-node", text("ntasks-per-node"));
    }

    /// The name of the option that asks for GPUs, or "".
    std::string gpuOption() const
    {
        for (const char* name : {"gpus", "gpus-per-node", "gpus-per-socket", "gpus-per-task"}) {
            if (has(name))
                return name;
        }
        return gresOfGpus().empty() ? "" : "gres";
    }

    /// How many GPUs the options ask for in all. Nothing where that depends on the allocation.
    std::optional<std::int64_t> gpusOnNodes(std::int64_t nodes) const
    {
        const std::string name = gpuOption();
        const std::string value = name == "gres" ? gresOfGpus() : text(name);
        const std::int64_t each = parseInteger(value.substr(value.rfind(':') + 1)).value_or(1);
        if (name == "gpus" || each == 0)
            return each;
        if (name != "gres" && name != "gpus-per-node")
            return std::nullopt;
        return std::clamp<std::int64_t>(each, 0, 1'000'000) * nodes;
    }

    std::vector<std::string> words() const
    {
        std::vector<std::string> all;
        for (const auto& entry : m_values.items()) {
            const std::string& name = entry.key();
            if (isSlurmFlag(name) && isListed(lowered(text(name)), "true yes"))
                all.push_back("--" + name);
            else if (!isOff(name))
                all.push_back("--" + name + "=" + text(name));
        }
        return all;
    }

private:
    bool isOff(const std::string& name) const
    {
        return isSlurmFlag(name) && isListed(lowered(text(name)), "false no");
    }

    std::int64_t countIn(const std::string& name, const std::string& digits) const
    {
        const auto number = parseInteger(digits);
        if (!number || *number < 1 || *number > 1'000'000)
            throw InputError(msg("compute.slurm.%1 must be a whole number from 1, but it is %2.",
                                 name, inQuotes(text(name))),
                             slurmKey);
        return *number;
    }

    std::string gresOfGpus() const
    {
        for (const std::string& resource : splitAt(text("gres"), ',')) {
            if (isListed(resource.substr(0, resource.find(':')), "gpu mps shard"))
                return resource;
        }
        return {};
    }

    Json m_values;
};

bool mayUseGpu(const Job& job)
{
    const bool isCpuOnly = runnerOf(job) != nullptr && !job.type().runsUserProgram;
    return !isCpuOnly && job.type().has("compute.device") && job.value("compute.device") != "cpu" &&
           job.givenValues().value("compute.precision", "") != "int8";
}

/// sinfo's lines of partitions and their generic resources. The form checks a job at every edit,
/// and a sweep for each of its runs, so the answer is kept.
std::vector<std::string> describePartitions()
{
    static std::mutex mutex;
    static std::optional<SlurmReply> known;
    static Stopwatch age;
    const std::lock_guard lock(mutex);
    if (!known || age.seconds() > (known->succeeded ? secondsThatPartitionsAreKnown : 10)) {
        known = SlurmPrograms::find().run({"sinfo", "--noheader", "--all", "--format=%P %G"});
        age.restart();
    }
    if (!known->succeeded)
        throw InputError(msg("Slurm does not say whether the partition has GPUs: %1. Try again, "
                             "or set compute.device to cpu or cuda.",
                             known->errors),
                         "compute.device");
    return splitAt(known->output, '\n');
}

bool partitionHasGpus(const std::string& given)
{
    const std::string wanted = given.empty() ? environmentVariable("SBATCH_PARTITION") : given;
    return std::ranges::any_of(describePartitions(), [&](const std::string& line) {
        const std::string name = line.substr(0, line.find(' '));
        const bool isChosen =
            wanted.empty() ? name.ends_with('*')
                           : std::ranges::count(splitAt(wanted, ','), replaced(name, "*", "")) > 0;
        return isChosen && line.find("gpu", name.size()) != std::string::npos;
    });
}

/// Each rank of a built-in job is one task.
void askForTasks(const Job& job, SbatchOptions& options)
{
    const std::int64_t ranks = ranksOf(job);
    const std::int64_t tasks = options.tasks().value_or(std::max(ranks, options.fewestNodes()));
    if (tasks != ranks && runnerOf(job) != nullptr)
        throw InputError(msg("This %1 job is one process, so it cannot use the %2 of "
                             "compute.slurm. Ask for more CPUs with compute.threads.",
                             job.type().name, countOf(tasks, "task")),
                         slurmKey);
    if (tasks != ranks)
        throw InputError(msg("compute.ranks is %1, but compute.slurm asks for %2, and each rank is "
                             "one task. Change one of them, or leave it out.",
                             ranks, countOf(tasks, "task")),
                         slurmKey);
    if (const auto each = options.count("ntasks-per-node"))
        options.byDefault("nodes", (ranks + *each - 1) / *each);
    else if (!options.has("nodelist") && !options.has("nodefile"))
        options.byDefault("nodes", 1);
    options.byDefault("ntasks", ranks);
    // Slurm may otherwise fill one node first, with more ranks than that has GPUs.
    if (options.hasFixedNodes() && options.fewestNodes() > 1 && ranks % options.fewestNodes() == 0)
        options.byDefault("ntasks-per-node", ranks / options.fewestNodes());
}

void askForCpus(const Job& job, SbatchOptions& options, CheckReport& report)
{
    const std::int64_t threads = job.givenValues().value("compute.threads", std::int64_t{0});
    const auto cpus = options.count("cpus-per-task");
    if (cpus && *cpus < threads)
        throw InputError(msg("compute.threads is %1, but compute.slurm.cpus-per-task is only %2. "
                             "Change one of them, or leave it out.",
                             threads, *cpus),
                         slurmKey);
    if (cpus || options.has("cpus-per-gpu"))
        return;
    if (threads > 0)
        options.byDefault("cpus-per-task", threads);
    else if (!options.has("exclusive"))
        report.notes.push_back(msg("The run gets Slurm's default number of CPUs, which is often "
                                   "one. compute.threads asks for more."));
}

/// Checks the GPUs that compute.slurm asks for against the job.
void checkGpuOptions(const Job& job, const SbatchOptions& options, CheckReport& report)
{
    const std::string name = options.gpuOption();
    const auto gpus = options.gpusOnNodes(options.fewestNodes());
    if (gpus == 0 && job.givenValues().value("compute.device", "") == "cuda")
        throw InputError(msg("compute.device is cuda, but compute.slurm.%1 asks for no GPU.", name),
                         slurmKey);
    if (gpus == 0)
        return;
    if (job.givenValues().value("compute.device", "") == "cpu")
        throw InputError(msg("compute.device is cpu, but compute.slurm.%1 asks for GPUs. Change "
                             "one of them, or leave it out.",
                             name),
                         slurmKey);
    const std::int64_t used = mayUseGpu(job) ? ranksOf(job) : 0;
    if (job.type().runsUserProgram || (used > 0 && gpus.value_or(used) == used))
        return;
    if (used == 0)
        report.warnings.push_back(
            msg("compute.slurm.%1 asks for GPUs, which this job does not use.", name));
    else
        report.warnings.push_back(msg("compute.slurm asks for %1 for %2. A rank uses one GPU.",
                                      countOf(gpus.value_or(0), "GPU"), countOf(used, "rank")));
}

void askForGpus(const Job& job, SbatchOptions& options, CheckReport& report)
{
    if (!options.gpuOption().empty())
        return checkGpuOptions(job, options, report);
    if (!asksSlurmForGpus(job))
        return;
    const std::int64_t nodes = options.fewestNodes();
    const bool isCommand = job.type().runsUserProgram;
    if (!isCommand && (!options.hasFixedNodes() || ranksOf(job) % nodes != 0))
        return options.byDefault("gpus-per-task", 1);
    // --gres counts for each node, and is the one form that every select plugin takes.
    const std::int64_t each =
        isCommand ? job.value("compute.gpus").get<std::int64_t>() : ranksOf(job) / nodes;
    options.set("gres", (options.has("gres") ? options.text("gres") + "," : "") +
                            "gpu:" + std::to_string(each));
}

void askForWarningSignal(SbatchOptions& options)
{
    constexpr std::string_view form = "B:USR1@";
    const std::string signal = options.text("signal");
    if (!signal.empty() && !(signal.starts_with(form) && parseInteger(signal.substr(form.size()))))
        throw InputError(msg("compute.slurm.signal must be like B:USR1@600, where the number is "
                             "the seconds that the run has to save in, but it is %1.",
                             inQuotes(signal)),
                         slurmKey);
    if (!options.text("requeue").empty() && !options.has("requeue"))
        throw InputError(msg("compute.slurm cannot have %1, since Lathe could then not follow, "
                             "stop or requeue the job. Leave it out.",
                             "requeue: false"),
                         slurmKey);
    options.set("requeue", "true");
    const auto limit = parseSlurmTime(options.text(options.has("time-min") ? "time-min" : "time"));
    if (signal.empty())
        options.set("signal", std::string(form) + std::to_string(limit ? secondsToSaveIn(*limit)
                                                                       : longestWarningSeconds));
}

} // namespace

bool asksSlurmForGpus(const Job& job)
{
    if (!usesSlurm(job))
        return false;
    const SbatchOptions options(job);
    if (!options.gpuOption().empty())
        return options.gpusOnNodes(1) != 0;
    if (!mayUseGpu(job))
        return false;
    return job.value("compute.device") == "cuda" || partitionHasGpus(options.text("partition"));
}

void fitJobToSlurm(Job& job, const Job& before)
{
    if (!usesSlurm(job))
        return;
    const auto isNew = [&](const char* key) {
        return job.givenValues().value(key, Json()) != before.givenValues().value(key, Json());
    };
    if (job.type().has("compute.ranks") && !isNew("compute.ranks") &&
        (isNew(slurmKey) || isNew(schedulerKey))) {
        const SbatchOptions options(job);
        const std::int64_t least =
            options.fewestNodes() * options.count("ntasks-per-node").value_or(1);
        if (const auto ranks =
                options.tasks().value_or(std::max<std::int64_t>(least, ranksOf(job)));
            ranks != ranksOf(job))
            job.set("compute.ranks", ranks, {});
    }
    if (hasDefaultModelForDevice(job) && asksSlurmForGpus(job))
        job.set("compute.device", "cuda", {});
    else if (hasDefaultModelForDevice(job) && !surveyGpus().gpus.empty())
        job.set("compute.device", "cpu", {});
}

std::vector<std::string> sbatchOptionsFor(const Job& job, CheckReport& report)
{
    SlurmPrograms::find();
    if (job.givenValues().contains("compute.devices"))
        throw InputError(msg("compute.devices cannot be used with Slurm, which chooses the GPUs. "
                             "Leave it out, or name their type in compute.slurm.gres."),
                         "compute.devices");
    if (job.givenValues().value("compute.gpu_memory", 0.0) > 0)
        report.warnings.push_back(msg("compute.gpu_memory has no effect under Slurm."));
    SbatchOptions options(job);
    if (!job.type().runsUserProgram)
        askForTasks(job, options);
    else if (!options.has("ntasks"))
        options.byDefault("nodes", 1);
    askForCpus(job, options, report);
    askForGpus(job, options, report);
    askForWarningSignal(options);
    return options.words();
}

std::optional<std::int64_t> parseSlurmTime(std::string_view text)
{
    const std::size_t dash = text.find('-');
    const auto days = dash == text.npos ? 0 : parseInteger(text.substr(0, dash));
    const std::vector<std::string> parts = splitAt(text.substr(dash + 1), ':');
    if (!days || *days > 1'000'000 || parts.size() > 3)
        return std::nullopt;
    // Without days, one number is minutes, and two are minutes and seconds.
    std::int64_t unit = dash != text.npos || parts.size() == 3 ? 3600 : 60;
    std::int64_t seconds = *days * 86400;
    for (const std::string& part : parts) {
        const auto number = parseInteger(part);
        if (!number || *number < 0 || *number > 1'000'000'000)
            return std::nullopt;
        seconds += *number * std::exchange(unit, unit / 60);
    }
    return seconds > 0 ? std::optional(seconds) : std::nullopt;
}

std::int64_t secondsToSaveIn(std::int64_t limitSeconds)
{
    return std::clamp<std::int64_t>(limitSeconds / 10, 15, longestWarningSeconds);
}

} // namespace lathe

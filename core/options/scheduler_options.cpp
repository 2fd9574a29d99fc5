#include "options/scheduler_options.h"

#include "base/name_words.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostSlurmOptions = 200;

/// With any of these, Lathe could not find, follow, stop or requeue the job.
constexpr std::string_view reservedSlurmOptions =
    "array chdir cluster clusters cluster-constraint container error export export-file "
    "get-user-env gid help input no-requeue open-mode output parsable quiet test-only uid usage "
    "version wait wrap";
/// The options that Lathe's own defaults depend on.
constexpr std::string_view interpretedSlurmOptions =
    "cpus-per-gpu cpus-per-task exclusive gpus gpus-per-node gpus-per-socket gpus-per-task gres "
    "job-name nodes ntasks ntasks-per-gpu ntasks-per-node partition requeue signal time time-min";

void checkSlurmOptionName(const std::string& name)
{
    if (name.size() < 2 || name.front() == '-' ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz-") != std::string::npos)
        throw InputError(msg("compute.slurm takes sbatch's long options without the dashes in "
                             "front, such as cpus-per-task, but it has %1.",
                             inQuotes(maskedText(name))));
    if (isListed(name, reservedSlurmOptions))
        throw InputError(msg("compute.slurm cannot have %1, since Lathe could then not follow, "
                             "stop or requeue the job. Leave it out.",
                             name));
    if (isListed(name, interpretedSlurmOptions))
        return;
    // sbatch takes any unique abbreviation, which would get past both lists.
    for (const std::string_view list : {interpretedSlurmOptions, reservedSlurmOptions}) {
        for (const std::string& whole : splitAt(list, ' ')) {
            if (whole.starts_with(name))
                throw InputError(msg("compute.slurm has %1. Write the option in full, such as %2.",
                                     name, whole));
        }
    }
}

} // namespace

std::vector<JobType> withSchedulerOptions(std::vector<JobType> types)
{
    std::string scheduler = "local";
    Json slurm;
    OptionSet set;
    set.add(schedulerKey, &scheduler, msg("Scheduler"),
            msg("local queues the run on the workspace's machine. slurm submits it with sbatch."))
        .oneOf({"local", "slurm"})
        .changeable()
        .advanced();
    set.add(slurmKey, &slurm, msg("Slurm options"),
            msg("sbatch's long options and their values, such as partition: gpu. Each has a key "
                "of its own, such as compute.slurm.time."))
        .optional()
        .advanced()
        .kind = OptionInfo::Kind::Parameters;
    for (JobType& type : types)
        std::ranges::move(set.infos(), std::back_inserter(type.options));
    return types;
}

bool usesSlurm(const Job& job)
{
    return job.givenValues().value(schedulerKey, "") == "slurm";
}

void copySchedulerOptions(const Job& source, Job& job)
{
    for (const char* key : {schedulerKey, slurmKey})
        job.set(key, source.givenValues().value(key, Json()), {});
}

Json slurmOptionsValue(const Json& value)
{
    if (!value.is_object())
        return {};
    if (value.size() > mostSlurmOptions)
        throw InputError(msg("compute.slurm has at most %1 options.", mostSlurmOptions));
    for (const auto& [name, text] : value.items()) {
        checkSlurmOptionName(name);
        if (!text.is_string() || text == Json("") ||
            text.get_ref<const std::string&>().find_first_of(std::string_view("\0\n", 2)) !=
                std::string::npos)
            throw InputError(
                msg("compute.slurm.%1 must have one value, on one line. For a flag, that is true.",
                    name));
    }
    return value;
}

bool isSlurmFlag(const std::string& name)
{
    return isListed(name, "contiguous exclusive hold nice no-kill overcommit oversubscribe "
                          "propagate reboot requeue spread-job use-min-nodes");
}

} // namespace lathe

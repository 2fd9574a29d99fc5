#include "workspace/local/run_details.h"

#include "base/secrets/known_secrets.h"
#include "base/strings.h"
#include "jobs/dropped_files.h"
#include "jobs/run_model.h"
#include "jobs/starting_point.h"
#include "options/scheduler_options.h"
#include "runs/checkpoints.h"
#include "runs/run_secrets.h"

namespace lathe {
namespace {

constexpr std::uint64_t logPieceBytes = 1 << 20;

/// The whole lines that start at `offset` and fit in a piece; a line that is longer comes alone.
std::string wholeLinesAt(const File& file, std::uint64_t offset, std::uint64_t size)
{
    std::string text;
    for (std::uint64_t wanted = logPieceBytes; offset < size; wanted *= 2) {
        text.resize(std::min(wanted, size - offset));
        text.resize(file.readAt(offset, text.data(), text.size()));
        text.resize(text.rfind('\n') + 1);
        if (!text.empty() || wanted >= size - offset)
            break;
    }
    return text;
}

/// The run's job without the defaults, and without what was worked out for its model and data.
Job jobAsGiven(const RunFolder& run)
{
    const Job frozen = run.job();
    Job job(frozen.type());
    for (const std::string& key : run.record().givenKeys)
        job.set(key, frozen.value(key), run.path());
    return job;
}

} // namespace

RunDetails readRunDetails(const RunFolder& run)
{
    const RunRecord record = run.record();
    const Job job = run.job();
    const JobType& type = job.type();
    RunDetails details{.job = job,
                       .asGiven = jobAsGiven(run),
                       .modelJob =
                           type.borrowedModel ? type.borrowedModel->trainedBy(job) : type.name,
                       .notes = record.notes,
                       .warnings = record.warnings};
    if (record.state == RunState::Finished && type.nextStep)
        details.nextJob = type.nextStep->job(job, run.output());
    if (type.has(startKey) && (record.state == RunState::Finished ||
                               (!isActive(record.state) && !Checkpoints(run).steps().empty())))
        details.scoringJob = jobWithPath(std::nullopt, modelFolderOf(run));
    for (std::optional<Job>* following : {&details.nextJob, &details.scoringJob}) {
        if (*following) // or it would run on the cluster's login node
            copySchedulerOptions(job, **following);
    }
    return details;
}

Job forkOf(const RunFolder& run, std::optional<std::int64_t> step)
{
    run.record(); // refuses an imported run
    const Job frozen = run.job();
    if (!frozen.type().has(startKey))
        throw InputError(msg("The run %1 is a %2 run, which trains no weights to start from.",
                             run.id(), frozen.type().name));
    Job job = jobAsGiven(run);
    // What was worked out for the parent's model must not be worked out again for other data.
    for (const OptionInfo& option : frozen.type().options) {
        if (option.key.starts_with("model.") && frozen.value(option.key) != job.value(option.key))
            job.set(option.key, frozen.value(option.key), run.path());
        if (option.kind == OptionInfo::Kind::Model)
            job.set(option.key, nullptr, {});
    }
    const Path start =
        step ? checkpointAt(run, Checkpoints(run).steps(), *step) : modelFolderOf(run);
    job.set(startKey, start.string(), {});
    job.set("name", run.labels().name + " fork", {});
    return job;
}

LogPiece readLogPiece(const RunFolder& run, std::uint64_t offset)
{
    if (!std::filesystem::exists(run.logFile()))
        return {.end = offset == LogPiece::atEnd ? 0 : offset};
    const File file = File::openToRead(run.logFile());
    const std::uint64_t size = file.size();
    if (offset == LogPiece::atEnd) {
        const std::uint64_t from = size - std::min(size, logPieceBytes);
        return {.end = from + wholeLinesAt(file, from, size).size()};
    }
    const std::string text = wholeLinesAt(file, offset, size);
    return {KnownSecrets(secretsOf(run)).masked(asOnTerminal(text)), offset + text.size(),
            !text.empty() && offset + std::max(logPieceBytes, text.size()) < size};
}

} // namespace lathe

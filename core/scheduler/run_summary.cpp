#include "scheduler/run_summary.h"

#include "base/secrets/known_secrets.h"
#include "base/strings.h"
#include "jobs/starting_point.h"
#include "runs/checkpoints.h"
#include "runs/run_repair.h"
#include "runs/run_secrets.h"
#include "scheduler/queue_ticket.h"
#include "scheduler/slurm/slurm_submission.h"
#include "system/file_lock.h"

namespace lathe {
namespace {

/// run.json with its state corrected: it says what the supervisor last knew, and the lock says
/// whether the supervisor is still there. A run that waits has no process, only its ticket.
RunRecord liveRecord(const RunFolder& folder)
{
    // The lock of a Slurm job may not show on this node. The job records its own end, and if it
    // cannot, the watcher does.
    if (isWithSlurm(folder)) {
        RunRecord record = folder.record();
        if (record.state == RunState::Running && folder.isAskedToStop())
            record.state = RunState::Stopping;
        return record;
    }
    const bool hadTicket = hasTicket(folder);
    const bool heldBefore = FileLock::isHeld(folder.lockFile());
    RunRecord record = folder.record();
    // One look at the lock could fall just before a launch, or just after an orderly end.
    const bool held = heldBefore || FileLock::isHeld(folder.lockFile());
    if (!held && record.state == RunState::Queued && (hadTicket || hasTicket(folder))) {
        if (const Message damage = damageToTicket(folder); !damage.empty())
            throw InputError(damage); // the run would wait for ever
        return record;
    }
    if (!held && isActive(record.state) && !isWithSlurm(folder)) {
        record.state = RunState::Crashed;
        record.error = msg("Its supervisor was killed, or the machine went down.");
    } else if (held && folder.isAskedToStop()) {
        record.state = RunState::Stopping;
    } else if (held && !isActive(record.state)) {
        record.state = RunState::Running;
    }
    if (held)
        record.error = {};
    return record;
}

/// Adds the id of the run's Slurm job, and returns why that waits.
Message addSlurmJob(RunSummary& run, const RunFolder& folder, const RunRecord& record)
{
    const auto submission = SlurmSubmission::of(folder, record);
    if (!submission)
        return {};
    run.slurmJob = submission->job();
    Message obstacle = isActive(run.state) ? submission->obstacle(run.state) : Message();
    if (!obstacle.empty() && run.state == RunState::Running)
        run.state = RunState::Queued; // Slurm has requeued or suspended it by itself
    return obstacle;
}

} // namespace

const JobType* RunSummary::type() const
{
    const auto found = std::ranges::find(jobTypes(), job, &JobType::name);
    return found == jobTypes().end() ? nullptr : &*found;
}

bool RunSummary::hasModels() const
{
    return type() != nullptr && progress.step > 0 && type()->has(startKey);
}

RunSummary readRunSummary(const RunFolder& folder)
{
    RunSummary run{.id = folder.id(), .folder = folder.path(), .labels = {folder.id()}};
    if (run.error = whyUnreadable(folder); !run.error.empty()) {
        run.state = RunState::Unreadable;
        run.created = FileStamp::of(folder.path()).seconds();
        return run;
    }
    Message slurmObstacle;
    try {
        run.imported = folder.imported();
        const RunRecord record = run.imported ? RunRecord{run.imported->source.formatName(),
                                                          RunState::Imported, run.imported->created}
                                              : liveRecord(folder);
        run.job = record.job;
        run.state = record.state;
        run.created = record.created;
        run.error = record.error;
        run.parent = record.parent;
        run.pace = record.pace;
        slurmObstacle = addSlurmJob(run, folder, record);
        if (run.state == RunState::Finished)
            run.result = folder.result();
    } catch (const std::exception& error) {
        run.state = FileLock::isHeld(folder.lockFile()) ? RunState::Running : RunState::Failed;
        run.error = messageOf(error);
    }
    try {
        run.labels = folder.labels();
    } catch (const Error& error) {
        run.error = run.error.empty() ? error.message() : run.error;
    }
    if (run.error.empty() && !isActive(run.state))
        run.error = damageToRecords(folder);
    if (!isActive(run.state))
        run.edited = editedRecords(folder, run.state);
    const KnownSecrets secrets(secretsOf(folder));
    for (std::string* text : {&run.labels.name, &run.labels.note})
        *text = secrets.masked(*text);
    if (!secrets.empty())
        run.error = run.error.edited([&](const std::string& text) { return secrets.masked(text); });
    run.progress = folder.progress();
    if (!slurmObstacle.empty())
        run.progress.stage = slurmObstacle;
    run.checkpoints = Checkpoints(folder).steps();
    return run;
}

InputError noSuchRun(const std::string& id, const Path& folder)
{
    return InputError(msg("There is no run %1 in %2.", inQuotes(id), folder));
}

Json toJson(const RunSummary& run)
{
    const RunProgress& progress = run.progress;
    const Json best{{"metric", progress.bestMetric},
                    {"value", progress.bestValue},
                    {"step", progress.bestStep}};
    Json fields{{"id", run.id},
                {"name", run.labels.name},
                {"job", run.job},
                {"state", stateName(run.state)},
                {"folder", run.folder.string()},
                {"step", progress.step},
                {"total_steps", progress.totalSteps},
                {"created", run.created},
                {"tags", run.labels.tags},
                {"note", run.labels.note},
                {"parent", run.parent},
                {"sweep", run.labels.sweep.empty() ? Json() : Json(run.labels.sweep)},
                {"archived", run.labels.archived},
                {"source", run.imported ? Json(run.imported->source.folder.string()) : Json()},
                {"peak_memory", progress.peakMemory},
                {"best", progress.bestMetric.empty() ? Json() : best},
                {"cause", run.error.empty() ? Json() : Json(run.error.english())},
                {"result", run.result}};
    if (!progress.warning.empty())
        fields["warning"] = progress.warning.english();
    if (run.slurmJob != 0)
        fields["slurm_job"] = run.slurmJob;
    return fields;
}

std::vector<std::string> idsOf(std::span<const RunSummary> runs)
{
    std::vector<std::string> ids(runs.size());
    std::ranges::transform(runs, ids.begin(), &RunSummary::id);
    return ids;
}

std::vector<RunSummary> sweepNamed(const std::vector<RunSummary>& runs, const std::string& id)
{
    std::vector<RunSummary> members;
    std::copy_if(runs.rbegin(), runs.rend(), std::back_inserter(members),
                 [&](const RunSummary& run) { return !id.empty() && run.labels.sweep == id; });
    return members;
}

const RunSummary& findRun(const std::vector<RunSummary>& runs, const std::string& reference)
{
    const std::vector<std::function<bool(const RunSummary&)>> ways{
        [&](const RunSummary& run) { return run.id == reference; },
        [&](const RunSummary& run) { return run.labels.name == reference; },
        [&](const RunSummary& run) { return !reference.empty() && run.id.starts_with(reference); }};
    for (const auto& matches : ways) {
        std::vector<std::string> ids;
        for (const RunSummary& run : runs) {
            if (matches(run))
                ids.push_back(run.id);
        }
        if (ids.size() == 1)
            return *std::ranges::find_if(runs, matches);
        if (ids.size() > 1)
            throw InputError(msg("%1 could be any of the runs %2. Give its id.",
                                 inQuotes(reference), joined(ids, ", ")));
    }
    throw InputError(msg("There is no run %1. See lathe list.", inQuotes(reference)));
}

} // namespace lathe

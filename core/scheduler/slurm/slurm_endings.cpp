#include "scheduler/slurm/slurm_endings.h"

#include "base/name_words.h"
#include "base/strings.h"
#include "options/shared_options.h"

namespace lathe {
namespace {

Message adviceOnLessMemory(const RunFolder& run)
{
    try {
        const Job job = run.job();
        return job.type().runsUserProgram ? Message() : memoryAdvice(job);
    } catch (const InputError&) {
        return {};
    }
}

} // namespace

SlurmEnding endingInOutput(const std::string& output)
{
    const std::string text = lowered(output);
    const std::size_t at = text.find("*** job ");
    const std::string notice = at == text.npos ? "" : text.substr(at, text.find('\n', at) - at);
    for (const auto& [words, ending] :
         {std::pair("due to time limit", SlurmEnding::TimeLimit),
          std::pair("due to preemption", SlurmEnding::Preempted),
          std::pair("due to job requeue", SlurmEnding::Requeued),
          std::pair("due to node failure", SlurmEnding::NodeFailure)}) {
        if (notice.find(words) != notice.npos)
            return ending;
    }
    for (const char* words :
         {"exceeded memory limit", "exceeded job memory limit", "exceeded virtual memory limit",
          "oom-kill event", "oom_kill event"}) {
        if (text.find(words) != text.npos)
            return SlurmEnding::Memory;
    }
    return notice.find("cancelled") == notice.npos ? SlurmEnding::None : SlurmEnding::Cancelled;
}

SlurmEnding endingOfState(const std::string& state)
{
    static const std::map<std::string, SlurmEnding> endings{
        {"CANCELLED", SlurmEnding::Cancelled},   {"TIMEOUT", SlurmEnding::TimeLimit},
        {"DEADLINE", SlurmEnding::TimeLimit},    {"PREEMPTED", SlurmEnding::Preempted},
        {"NODE_FAIL", SlurmEnding::NodeFailure}, {"BOOT_FAIL", SlurmEnding::NodeFailure},
        {"OUT_OF_MEMORY", SlurmEnding::Memory}};
    const auto found = endings.find(state);
    return found == endings.end() ? SlurmEnding::None : found->second;
}

Outcome outcomeOfEnding(SlurmEnding ending, std::int64_t job, const RunFolder& run)
{
    switch (ending) {
    case SlurmEnding::TimeLimit:
        return {RunState::Crashed,
                msg("Slurm ended job %1 at its time limit, before it could be requeued.", job)};
    case SlurmEnding::Preempted:
        return {RunState::Crashed,
                msg("Slurm preempted job %1, and ended it before it could be requeued.", job)};
    case SlurmEnding::NodeFailure:
        return {RunState::Crashed, msg("Slurm ended job %1, because a node of it failed.", job)};
    case SlurmEnding::Memory:
        return {RunState::Crashed,
                sentences({msg("Slurm killed job %1, because it ran out of memory. "
                               "compute.slurm.mem asks for more.",
                               job),
                           adviceOnLessMemory(run)})};
    case SlurmEnding::None:
    case SlurmEnding::Cancelled:
    case SlurmEnding::Requeued: // and ended in the queue, which only a cancellation does
        break;
    }
    return {RunState::Stopped, msg("Slurm job %1 was cancelled, as by scancel.", job)};
}

bool isFinalSlurmState(const std::string& state)
{
    return endingOfState(state) != SlurmEnding::None || isListed(state, "COMPLETED FAILED REVOKED");
}

bool isWaitingSlurmState(const std::string& state)
{
    return isListed(state, "PENDING CONFIGURING REQUEUED REQUEUE_FED REQUEUE_HOLD RESV_DEL_HOLD "
                           "SPECIAL_EXIT SUSPENDED");
}

} // namespace lathe

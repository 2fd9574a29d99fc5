#include "scheduler/slurm/slurm_queue.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/secrets/known_secrets.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "runs/run_context.h"
#include "runs/run_secrets.h"

#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

/// A path as a pattern for --output. In a pattern with a backslash, Slurm expands no %.
std::string literalPattern(const std::string& path)
{
    return path.find('\\') == path.npos ? replaced(path, "%", "%%") : replaced(path, "\\", "\\\\");
}

std::vector<std::string> sbatchCommand(const SlurmSubmission& submission,
                                       const SlurmRequest& request, const Path& programs)
{
    const RunFolder& run = submission.run();
    // Of two equal options the later one counts, so compute.slurm may name the job.
    std::vector<std::string> words{"sbatch", "--job-name=lathe-" + run.id()};
    words.insert(words.end(), request.options.begin(), request.options.end());
    const std::string output = literalPattern(submission.outputFile());
    words.insert(words.end(), {"--parsable", "--export=ALL", "--chdir=" + run.path().native(),
                               "--output=" + output, "--error=" + output, "--open-mode=append",
                               submission.scriptFile(), programs / "lathe", "slurm-job", run.path(),
                               submission.launch()});
    return words;
}

/// The environment of the run's launch, without what holds only on the login node.
Environment environmentForJob(const RunFolder& run)
{
    Environment environment = keptEnvironment(run);
    for (const char* name : {limitsVariable, "CUDA_VISIBLE_DEVICES"})
        environment.erase(name);
    return environment;
}

/// sbatch --parsable prints "JOB" or "JOB;CLUSTER", and a site's wrapper may print more.
std::int64_t jobInReply(const std::string& output)
{
    std::int64_t job = 0;
    for (const std::string& line : splitAt(output, '\n'))
        job = parseInteger(trimmed(line.substr(0, line.find(';')))).value_or(job);
    return job;
}

/// Whether the controller is away or busy, or the user has as many jobs as the site allows.
bool isPassingRefusal(const SlurmReply& reply)
{
    const std::string errors = lowered(reply.errors);
    return reply.timedOut ||
           std::ranges::any_of(
               std::array{"unable to contact", "socket timed out", "maxsubmit", "grpsubmit",
                          "temporarily", "zero bytes were", "standby mode", "connection refused"},
               [&](const char* words) { return errors.find(words) != errors.npos; });
}

} // namespace

void SlurmQueue::add(const RunFolder& run, const SlurmRequest& request)
{
    keepEnvironment(run);
    SlurmSubmission::create(run, request);
}

bool SlurmQueue::submit() const
{
    for (const SlurmSubmission& submission : SlurmSubmission::withTickets(m_workspace)) {
        if (isPaused())
            break;
        if (!submission.isOurs() || submission.token() != SlurmSubmission::Token::Held)
            continue;
        try {
            if (!submit(submission))
                return false;
        } catch (const Error& error) {
            if (submission.takeToken(SlurmSubmission::waiting))
                submission.recordEnd(RunState::Failed, error.message());
        }
    }
    return true;
}

bool SlurmQueue::submit(const SlurmSubmission& submission) const
{
    const RunFolder& run = submission.run();
    // A stop that came while the run was being launched has left its file.
    if (run.isAskedToStop() && withdraw(submission))
        return true;
    const auto lock = FileLock::tryAcquire(submission.lockFile());
    if (!lock || !submission.passToken(SlurmSubmission::held, SlurmSubmission::waiting))
        return true;
    const SlurmRequest request = SlurmRequest::read(submission.requestFile());
    const SlurmReply reply = request.programs.run(sbatchCommand(submission, request, m_programs),
                                                  environmentForJob(run), lock->descriptor());
    const std::int64_t job = reply.succeeded ? jobInReply(reply.output) : 0;
    if (!reply.succeeded && !isPassingRefusal(reply))
        throw Error(msg("Slurm refused the job: %1. Resume it with other compute.slurm options.",
                        reply.errors));
    if (job == 0) {
        // The job may exist all the same. The watcher looks for it before it submits again.
        submission.write(SlurmStatus{.reason = verbatim(reply.errors)});
        return false;
    }
    try {
        submission.write(SlurmStatus{.job = job});
    } catch (const Error&) {
        // The watcher finds the job by its script's name.
    }
    forgetEnvironment(run);
    run.log("Submitted as Slurm job " + std::to_string(job) + ", with " +
            maskedText(joined(request.options, " ")) + "." +
            (reply.errors.empty() ? "" : " sbatch said: " + reply.errors + "."));
    return true;
}

bool SlurmQueue::withdraw(const SlurmSubmission& submission)
{
    const bool wasHeld = submission.takeToken(SlurmSubmission::held);
    if (!wasHeld && !submission.takeToken(SlurmSubmission::waiting))
        return false;
    submission.recordEnd(RunState::Stopped, {});
    if (wasHeld)
        submission.dropTicket();
    return true;
}

std::vector<SlurmSubmission> SlurmQueue::watched() const
{
    std::vector<SlurmSubmission> all = SlurmSubmission::withTickets(m_workspace);
    const bool paused = !all.empty() && isPaused();
    std::erase_if(all, [&](const SlurmSubmission& each) {
        return !each.isOurs() || (paused && each.token() == SlurmSubmission::Token::Held);
    });
    return all;
}

bool SlurmQueue::startWatcher() const
{
    const Path file = SlurmSubmission::ticketFolder(m_workspace) /
                      (".watcher-" + hostName() + "-" + std::to_string(getuid()));
    if (FileLock::isHeld(file) || watched().empty())
        return false;
    const auto lock = FileLock::tryAcquire(file);
    if (lock)
        ChildProcess({m_programs / "lathe", "slurm-watch", m_workspace},
                     {{lockDescriptor, lock->descriptor()}})
            .wait();
    return lock.has_value();
}

void SlurmQueue::wake() const
{
    try {
        const double began = wallTime();
        const auto isUpToDate = [&] {
            const Json round = readJsonIfWhole(roundFile());
            return round.is_object() && round.value("over", false) &&
                   round.value("time", 0.0) > began - 10;
        };
        if (!startWatcher())
            return;
        for (const Stopwatch waited; !isUpToDate() && waited.seconds() < 1;)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
    } catch (const std::exception&) {
        // A workspace that cannot be written can still be looked at.
    }
}

Path SlurmQueue::roundFile() const
{
    return SlurmSubmission::ticketFolder(m_workspace) / (".round-" + std::to_string(getuid()));
}

void SlurmQueue::addTo(QueueView& view) const
{
    std::size_t position = view.entries.empty() ? 0 : view.entries.back().position;
    for (const SlurmSubmission& submission : SlurmSubmission::withTickets(m_workspace)) {
        const RunFolder& run = submission.run();
        try {
            if (!submission.isActive())
                continue;
            const std::string name = KnownSecrets(secretsOf(run)).masked(run.labels().name);
            if (const Message obstacle = submission.obstacle(run.record().state); obstacle.empty())
                view.entries.push_back(
                    {run.id(), name, 0, msg("Running as Slurm job %1", submission.job())});
            else
                view.entries.push_back({run.id(), name, ++position, obstacle});
        } catch (const InputError&) {
            // The run's own page names the damage.
        }
    }
    std::ranges::stable_sort(view.entries, {}, &QueueView::Entry::position);
}

} // namespace lathe

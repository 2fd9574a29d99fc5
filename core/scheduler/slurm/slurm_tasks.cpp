#include "scheduler/slurm/slurm_tasks.h"

#include "base/clock.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "scheduler/device_needs.h"
#include "scheduler/rank_watch.h"

#include <csignal>
#include <netinet/in.h>
#include <sys/socket.h>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

// The lines between the batch step and its tasks. srun gives each line of its input to all tasks.
constexpr std::string_view stopLine = "lathe-stop";
constexpr std::string_view addressWord = "lathe-address"; ///< then rank 0's host and port
constexpr std::string_view outcomeWord = "lathe-outcome"; ///< then the rank, and a piece of JSON
/// Slurm mixes the lines of different tasks once they are longer than 1,024 bytes.
constexpr std::size_t outcomePieceBytes = 500;

std::vector<std::string> srunCommand(const SlurmSubmission& submission,
                                     const SlurmPrograms& programs, int ranks)
{
    std::vector<std::string> words{programs.pathOf("srun"), "--ntasks=" + std::to_string(ranks),
                                   "--export=ALL",          "--mpi=none",
                                   "--input=all",           "--wait=0",
                                   "--kill-on-bad-exit=1"};
    // The ranks of a node divide its cores among themselves, and NCCL must see its other GPUs.
    if (environmentVariable("SLURM_CPU_BIND").empty())
        words.emplace_back("--cpu-bind=none");
    if (!environmentVariable("SLURM_GPUS_PER_TASK").empty() &&
        environmentVariable("SLURM_GPU_BIND").empty())
        words.emplace_back("--gpu-bind=none");
    // Some versions of srun do not inherit this from sbatch.
    if (const std::int64_t cpus = slurmVariable("SLURM_CPUS_PER_TASK", 0); cpus > 0)
        words.push_back("--cpus-per-task=" + std::to_string(cpus));
    words.insert(words.end(), {siblingProgram("lathe"), "slurm-task", submission.run().path(),
                               submission.launch()});
    return words;
}

/// The batch step's end of srun.
class TaskStep {
public:
    TaskStep(const SlurmSubmission& submission, const SlurmPrograms& programs,
             std::pair<Descriptor, Descriptor> input, std::pair<Descriptor, Descriptor> output)
        : m_submission(submission), m_ranks(ranksOf(submission.run().job())),
          m_srun(srunCommand(submission, programs, m_ranks),
                 {{STDIN_FILENO, input.second.number()},
                  {STDOUT_FILENO, output.second.number()},
                  {STDERR_FILENO, STDERR_FILENO}}),
          m_toTasks(std::move(input.first)), m_fromTasks(std::move(output.first))
    {
    }

    /// When a node has died, srun waits until Slurm notices that and ends the job. So does this.
    Outcome watch(const std::function<bool()>& isOver)
    {
        const RunFolder& run = m_submission.run();
        Stopwatch sinceAnEnd;
        Stopwatch sinceKill;
        for (bool asked = false; !m_srun.hasEnded() && sinceKill.seconds() < 3 && !isOver();) {
            std::this_thread::sleep_for(std::chrono::milliseconds(25));
            listen();
            if (!pathExists(run.killFile()))
                sinceKill.restart();
            if (m_outcomes.empty())
                sinceAnEnd.restart();
            if (m_toTasks && !asked &&
                (stopSignals() > 0 || !m_outcomes.empty() || run.isAskedToStop()))
                asked = m_toTasks->send(stopLine);
            const bool hasFailed = !m_outcomes.empty() && !mainOutcome(m_outcomes).error.empty();
            if (sinceKill.seconds() > 1 || sinceAnEnd.seconds() > (hasFailed ? 2 : 30))
                m_toTasks.reset(); // each task then kills its worker
        }
        listen();
        if (!m_outcomes.empty() && !mainOutcome(m_outcomes).isFollowOn)
            return mainOutcome(m_outcomes);
        if (std::ssize(m_outcomes) == m_ranks)
            return m_outcomes.front();
        return {RunState::Crashed,
                msg("A task of the Slurm job was killed, or did not start. See %1.",
                    m_submission.outputFile())};
    }

private:
    void listen()
    {
        while (const auto line = m_fromTasks.receive(0)) {
            if (line->starts_with(addressWord) && m_toTasks)
                m_toTasks->send(*line);
            else if (line->starts_with(outcomeWord))
                addPiece(line->substr(outcomeWord.size() + 1));
            else // as from a site's task prolog
                dprintf(STDERR_FILENO, "%s\n", line->c_str());
        }
    }

    void addPiece(const std::string& line)
    {
        const std::size_t space = line.find(' ');
        std::string& text = m_pieces[line.substr(0, space)];
        if (Json::accept(text += line.substr(space + 1)))
            m_outcomes.push_back(Outcome::fromJson(Json::parse(text)));
    }

    const SlurmSubmission& m_submission;
    int m_ranks;
    ChildProcess m_srun;
    std::optional<LineChannel> m_toTasks;
    LineChannel m_fromTasks;
    std::map<std::string, std::string> m_pieces; ///< of outcomes, by rank
    std::vector<Outcome> m_outcomes;
};

RankPlace placeOfTask(const SlurmSubmission& submission)
{
    RankPlace place{static_cast<int>(slurmVariable("SLURM_PROCID", 0)),
                    static_cast<int>(slurmVariable("SLURM_STEP_NUM_TASKS", 1)),
                    static_cast<int>(slurmVariable("SLURM_LOCALID", 0))};
    place.localCount =
        std::max(place.localRank + 1, tasksOnNode(environmentVariable("SLURM_STEP_TASKS_PER_NODE"),
                                                  slurmVariable("SLURM_NODEID", 0)));
    // FileStore needs locks that every rank sees, which is certain only on one node.
    if (place.localCount == place.count)
        place.rendezvousFile = submission.rendezvousFile();
    return place;
}

/// A TCP port that nothing on this node listens on.
int freePort()
{
    const Descriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    sockaddr_in address{.sin_family = AF_INET};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    if (bind(probe.number(), generic, size) != 0 ||
        getsockname(probe.number(), generic, &size) != 0)
        throw systemError("Cannot open", msg("a port for the ranks' rendezvous"));
    return ntohs(address.sin_port);
}

/// A task's end of srun.
class TaskLink {
public:
    /// Acts on what the batch step has sent. Returns false once that wants the task gone.
    bool listen(int milliseconds)
    {
        while (const auto line = m_input.receive(std::exchange(milliseconds, 0))) {
            const std::vector<std::string> words = splitAt(*line, ' ');
            if (*line == stopLine) {
                raise(SIGTERM);
            } else if (words.front() == addressWord && words.size() == 3) {
                setenv("MASTER_ADDR", words[1].c_str(), 1);
                setenv("MASTER_PORT", words[2].c_str(), 1);
                m_hasAddress = true;
            }
        }
        return !m_input.isClosed();
    }

    /// Sets MASTER_ADDR and MASTER_PORT to what rank 0 has chosen.
    void agreeOnRendezvous(const RankPlace& place)
    {
        unsetenv("TORCHELASTIC_USE_AGENT_STORE");
        if (place.isRankZero())
            m_output.send(
                joined({std::string(addressWord), hostName(), std::to_string(freePort())}, " "));
        while (!m_hasAddress) {
            if (!listen(100))
                throw Error(msg("Another rank failed."));
        }
    }

    void report(int rank, const Outcome& outcome) const
    {
        const std::string text = dumpJson(outcome.toJson(), -1);
        for (std::size_t at = 0; at < text.size(); at += outcomePieceBytes)
            m_output.send(joined({std::string(outcomeWord), std::to_string(rank),
                                  text.substr(at, outcomePieceBytes)},
                                 " "));
    }

private:
    LineChannel m_input{Descriptor(dup(STDIN_FILENO))};
    LineChannel m_output{Descriptor(dup(STDOUT_FILENO))};
    bool m_hasAddress = false;
};

} // namespace

Outcome watchSlurmTasks(const SlurmSubmission& submission, const SlurmPrograms& programs,
                        const std::function<bool()>& isOver)
{
    std::filesystem::remove(submission.rendezvousFile());
    return TaskStep(submission, programs, makeChannel(), makeChannel()).watch(isOver);
}

void superviseSlurmTask(const SlurmSubmission& submission)
{
    catchStopSignals();
    std::signal(SIGPIPE, SIG_IGN);
    TaskLink link;
    const int rank = static_cast<int>(slurmVariable("SLURM_PROCID", 0));
    Outcome outcome;
    try {
        const RankPlace place = placeOfTask(submission);
        if (place.rendezvousFile.empty())
            link.agreeOnRendezvous(place);
        outcome = watchRanks(submission.run(), {place}, -1, [&] { return !link.listen(0); });
    } catch (const std::exception& error) {
        outcome = {RunState::Failed, messageOf(error)};
    }
    link.report(rank, outcome);
}

std::int64_t slurmVariable(const char* name, std::int64_t fallback)
{
    return parseInteger(environmentVariable(name)).value_or(fallback);
}

int tasksOnNode(const std::string& list, std::int64_t node)
{
    for (const std::string& item : splitAt(list, ',')) {
        const std::vector<std::string> parts =
            splitAt(replaced(replaced(item, "(", ""), ")", ""), 'x');
        node -= parts.size() > 1 ? parseInteger(parts.back()).value_or(1) : 1;
        if (node < 0)
            return static_cast<int>(parseInteger(parts.front()).value_or(0));
    }
    return 0;
}

} // namespace lathe

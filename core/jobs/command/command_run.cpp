#include "base/name_words.h"
#include "base/strings.h"
#include "jobs/command/command_job.h"
#include "jobs/command/masked_output.h"
#include "jobs/command/program_setup.h"
#include "logs/log_tree.h"
#include "options/scheduler_options.h"
#include "runs/provenance/code_secrets.h"
#include "runs/provenance/launch_time_files.h"
#include "runs/run_secrets.h"
#include "runs/spare_copies.h"
#include "runs/worker_process.h"
#include "system/descendants.h"
#include "system/machine.h"
#include "system/process_table.h"
#include "system/run_usage.h"
#include <atomic>
#include <csignal>
#include <sys/prctl.h>
#include <thread>
#include <unistd.h>

namespace lathe {
namespace {

constexpr double gracePeriodSeconds = 5;

/// The last process other than the supervisor that has sent this one SIGTERM, or 0.
std::atomic<pid_t> outsideSender;

/// Sets outsideSender from now on, and still calls the handler of catchStopSignals().
void noteSendersOfSigterm()
{
    static struct sigaction counting {
    };
    struct sigaction noting {};
    noting.sa_flags = SA_RESTART | SA_SIGINFO;
    noting.sa_sigaction = [](int number, siginfo_t* signal, void*) {
        if (signal->si_pid != getppid())
            outsideSender = signal->si_pid;
        counting.sa_handler(number);
    };
    sigaction(SIGTERM, nullptr, &counting);
    sigaction(SIGTERM, &noting, nullptr);
}

/// The line of a failed program's output to show the user: the last with "Error:", else the last
/// with a letter in it.
std::string likelyErrorLine(const std::string& output)
{
    std::string likeliest;
    bool namesError = false;
    for (const std::string& line : splitAt(asOnTerminal(output), '\n')) {
        const bool isError = line.find("Error:") != std::string::npos;
        if (isError || (!namesError && std::ranges::any_of(line, [](unsigned char each) {
                return std::isalpha(each) != 0;
            })))
            likeliest = trimmed(line);
        namesError = namesError || isError;
    }
    return printable(likeliest.substr(0, 300));
}

/// The error from a test write in the run's folder, or an empty message. A program that fails on a
/// full disk cannot report that itself, since its log is on that disk.
Message writeFailureIn(const RunFolder& folder)
{
    try {
        PendingFile(folder.path() / "probe").write(std::string(1 << 16, '.'));
        return {};
    } catch (const Error& error) {
        return error.message();
    }
}

/// Runs a user's program, and waits until it and all of its child processes have ended.
class CommandRun {
public:
    explicit CommandRun(RunContext& run)
        : m_run(run), m_job(run.job().as<CommandJob>()), m_logs(run.folder().metricLogs())
    {
    }

    RunState execute()
    {
        settleProgramFiles(m_run.folder()); // of a launch that crashed
        createFolders(m_run.folder().output());
        // A launch that was killed while finishing may have left Lathe's own result.json. Remove
        // it, or it would be taken for the program's.
        if (matchesSpare(m_run.folder().resultFile()))
            std::filesystem::remove(m_run.folder().resultFile());
        m_run.cancellable().throwIfStopped();
        const ProgramSetup setup = ProgramSetup::of(m_job, m_run);
        m_run.progress().warning = {};
        m_logStart = FileStamp::of(m_run.folder().logFile()).size;
        m_run.enterStage(msg("Running"));

        const Stopwatch sinceStart;
        noteSendersOfSigterm();
        // If this process died with its supervisor, it could not end the program's children.
        prctl(PR_SET_PDEATHSIG, 0);
        std::optional<MaskedOutput> masked;
        std::vector<std::string> known = secretsOf(m_run.folder());
        known.insert(known.end(), setup.codeSecrets.begin(), setup.codeSecrets.end());
        if (KnownSecrets secrets = withEnvironmentSecrets(known); !secrets.empty())
            masked.emplace(std::move(secrets), m_run.folder().logFile());
        ChildProcess program([&] { setup.exec(); }, masked ? masked->descriptor() : STDERR_FILENO);
        const ChildProcess::Exit exit = watch(program);
        // Wait for child processes: a shell script exits on SIGTERM at once, while the program that
        // it started may still be saving.
        const Stopwatch sinceEnd;
        m_descendants.end([&] {
            return isSupervised() && (m_stopping || sinceEnd.seconds() < gracePeriodSeconds);
        });
        masked.reset();
        const std::string output = lastOutput();
        if (!output.empty() && output.back() != '\n')
            File::openToAppend(m_run.folder().logFile()).write("\n");
        settleProgramFiles(m_run.folder());
        followSteps();

        if (m_stopping && (exit.signal == SIGTERM || exit.status == 128 + SIGTERM))
            return RunState::Stopped;
        requireSuccess(exit, output);
        if (m_stopping)
            return RunState::Stopped;
        writeResult(sinceStart.seconds());
        return RunState::Finished;
    }

private:
    bool isSupervised() const { return getppid() == m_supervisor; }

    /// Whether Slurm has sent SIGTERM to this process, which it does only where it signals every
    /// process of a job. They get it one after another, so this waits a moment.
    bool wasSignalledBySlurm() const
    {
        if (!usesSlurm(m_run.job()))
            return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(250));
        return readProcessFile(outsideSender, "comm").starts_with("slurmstepd");
    }

    ChildProcess::Exit watch(ChildProcess& program)
    {
        for (int tick = 1; !program.hasEnded(); ++tick) {
            if (!m_stopping && m_run.stopsAfter(m_run.progress().step)) {
                m_stopping = true;
                // A second SIGTERM would end many programs while they save.
                if (wasSignalledBySlurm())
                    m_descendants.assumeAsked();
                else
                    m_descendants.askToEnd();
            }
            if (!isSupervised())
                program.signal(SIGKILL);
            std::this_thread::sleep_for(std::chrono::milliseconds(25));
            // Each step that a run takes after it has fallen behind is wasted.
            if (tick % (m_run.isHalving() ? 4 : 20) == 0 && followSteps() && !m_stopping)
                compareWithSweep();
        }
        // A clean exit on Slurm's SIGTERM does not mean that the program has finished.
        if (!m_stopping && wasSignalledBySlurm()) {
            m_stopping = true;
            m_descendants.assumeAsked();
        }
        return program.wait();
    }

    void compareWithSweep()
    {
        try {
            m_run.compareWithSweep();
        } catch (const Error&) {
            // As in followSteps().
        }
    }

    /// Returns whether the program has logged anything new.
    bool followSteps()
    {
        try {
            const bool hasLogged = m_logs.update({});
            if (hasLogged)
                m_run.progress().step = m_logs.history().lastStep();
            if (hasLogged || peakRunMemory() > m_run.progress().peakMemory)
                m_run.enterStage(msg("Running"));
            return hasLogged;
        } catch (const Error&) {
            return false; // an unreadable metric log is no reason to end the program
        }
    }

    std::string lastOutput() const
    {
        const File log = File::openToRead(m_run.folder().logFile());
        return log.readFrom(std::max(m_logStart + 8192, log.size()) - 8192);
    }

    void requireSuccess(const ChildProcess::Exit& exit, const std::string& output) const
    {
        const Message advice = memoryAdvice(m_run.job());
        if (exit.signal != 0)
            throw LaunchEnd(RunState::Crashed,
                            endBySignal(msg("The program"), exit.signal, advice));
        if (exit.status == 0)
            return;
        const std::string line = likelyErrorLine(output);
        const bool lackedMemory = containsAnyOf(
            output, {"out of memory", "memoryerror", "can't allocate memory", "bad_alloc"});
        // Some programs, such as torchrun, exit with a non-zero status whenever they are stopped.
        throw LaunchEnd(
            m_stopping ? RunState::Stopped : RunState::Failed,
            sentences({msg("The program left with status %1.", exit.status),
                       lackedMemory ? sentences({msg("It ran out of memory."), advice}) : Message(),
                       line.empty() ? Message() : msg("It said: %1", line),
                       writeFailureIn(m_run.folder())}));
    }

    void writeResult(double seconds) const
    {
        const RunFolder& folder = m_run.folder();
        if (std::filesystem::exists(folder.resultFile())) {
            Path kept = folder.output() / folder.resultFile().filename();
            while (std::filesystem::exists(kept))
                kept += ".moved";
            renamePath(folder.resultFile(), kept);
            m_run.log("Moved the program's result.json to " + kept.string() + ".");
        }
        Json last = Json::object();
        for (const MetricSummary& metric : m_logs.history().summaries())
            last[metric.metric] = metric.last;
        folder.writeResult(
            {{"last", last}, {"seconds", seconds}, {"examples_per_second", nullptr}});
    }

    RunContext& m_run;
    CommandJob m_job;
    LogTree m_logs;
    Descendants m_descendants;
    pid_t m_supervisor = getppid();
    std::uint64_t m_logStart = 0;
    bool m_stopping = false;
};

} // namespace

RunState runProgram(RunContext& run)
{
    return CommandRun(run).execute();
}

} // namespace lathe

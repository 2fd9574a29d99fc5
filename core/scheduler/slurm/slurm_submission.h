#pragma once

#include "runs/run_folder.h"
#include "scheduler/slurm/slurm_programs.h"

namespace lathe {

/// What a launch asks of Slurm. It never changes.
struct SlurmRequest {
    SlurmPrograms programs;
    std::vector<std::string> options; ///< for sbatch
    bool hasGpus = false;

    /// Throws InputError for a file that is missing, damaged or too new.
    static SlurmRequest read(const Path& file);
    void write(const Path& file) const;
};

/// What the login node has heard from Slurm about a submission.
struct SlurmStatus {
    std::int64_t job = 0; ///< 0 until sbatch or squeue has told it
    Message reason;       ///< why the job waits; empty if it does not
    /// SlurmStarts::count when Slurm was asked. After another start, `reason` is out of date.
    std::int64_t starts = 0;

    bool operator==(const SlurmStatus&) const = default;
};

/// What the Slurm job records about its starts, of which each requeue makes another.
struct SlurmStarts {
    std::int64_t job = 0;
    std::int64_t count = 0;
    std::uint64_t outputOffset = 0; ///< where the last start begins in the job's output file
    std::int64_t furthestStep = 0;  ///< at any time limit so far
    std::int64_t fruitless = 0;     ///< time limits in a row without a new furthest step
};

/// One launch of a run through Slurm: its folder .slurm/LAUNCH in the run, and its ticket in
/// queue/slurm, which is there for as long as Slurm may have its job.
///
/// File locks may not reach across nodes, but a rename is atomic on every shared file system. So
/// one empty file, the token, says by its name who may act for the run: `held` until it is
/// submitted, `waiting` while it is in Slurm's queue, and `running-JOB` for that job. Whoever
/// renames or removes the token has won any race for it, and a job without it does nothing.
class SlurmSubmission {
public:
    enum class Token { Held, Waiting, Running, Gone, Unreadable };

    SlurmSubmission(RunFolder run, std::string launch);
    /// The submission of the run's last launch. Nothing if that did not go to Slurm.
    static std::optional<SlurmSubmission> of(const RunFolder& run, const RunRecord& record);
    /// Makes the files for the run's last launch, with the token held.
    static SlurmSubmission create(const RunFolder& run, const SlurmRequest& request);
    /// The submissions that have a ticket, the oldest first.
    static std::vector<SlurmSubmission> withTickets(const Path& workspace);
    static Path ticketFolder(const Path& workspace) { return workspace / "queue" / "slurm"; }

    const RunFolder& run() const { return m_run; }
    const std::string& launch() const { return m_launch; }
    Path ticketFile() const;
    Path requestFile() const { return folder() / "request.json"; }
    /// Held while sbatch runs.
    Path lockFile() const { return folder() / "lock"; }
    /// The batch script. Its name is how squeue's answer is known to be about this submission.
    Path scriptFile() const;
    /// Where the ranks of one node find each other.
    Path rendezvousFile() const { return folder() / "ranks"; }
    /// Slurm's file for the job's standard output and error.
    Path outputFile() const { return folder() / "slurm.out"; }

    /// Whether this is the run's last launch, and that has not ended. Throws as record() does.
    bool isActive() const;
    /// Whether the ticket is this user's.
    bool isOurs() const;

    Token token() const;
    /// Renames the token. False if it does not have the name `from`.
    bool passToken(const std::string& from, const std::string& to) const;
    /// Removes the token. False if it does not have that name.
    bool takeToken(const std::string& name) const;
    /// Removes the token, whatever its name. A job that still runs then ends itself.
    void revokeToken() const;
    static constexpr const char* held = "held";
    static constexpr const char* waiting = "waiting";
    static std::string running(std::int64_t job) { return "running-" + std::to_string(job); }

    /// These give the defaults for a file that is missing or damaged.
    SlurmStatus status() const;
    SlurmStarts starts() const;
    /// The job's id; 0 while that is not known.
    std::int64_t job() const;
    void write(const SlurmStatus& status) const;
    void write(const SlurmStarts& starts) const;

    /// Why the run waits in or for Slurm's queue. Empty while its job runs.
    Message obstacle(RunState recorded) const;
    /// What Slurm and the job have printed since the job's last start, or the end of that.
    std::string recentOutput() const;
    /// Records the run's end. The caller has the token, or has taken it.
    void recordEnd(RunState state, const Message& cause) const;
    void dropTicket() const;
    /// Touches the run's folder, so that lists read the run again.
    void announceChange() const;

private:
    Path folder() const { return m_run.path() / ".slurm" / m_launch; }

    RunFolder m_run;
    std::string m_launch; ///< its time, in milliseconds since 1970
};

/// Whether the run waits or runs as a Slurm job, when its lock says nothing about that. Never
/// throws.
bool isWithSlurm(const RunFolder& run);

} // namespace lathe

#pragma once

#include "logs/event_writer.h"
#include "runs/run_context.h"
#include "runs/sealed_parts.h"

namespace lathe {

/// How to make one part of a run, once its input has been read.
struct PartWork {
    std::string inputHash; ///< a committed part is kept only for the same input
    /// Returns the part's content, and the number of its rows or sentences.
    std::function<std::pair<std::string, std::int64_t>()> make;
    /// Whether the files that a committed part with that content refers to still exist. Empty if
    /// parts refer to no files.
    std::function<bool(const std::string& content)> holds;
};

/// Reads the input of one part, on any thread.
using PartLoader = std::function<PartWork()>;

/// The collective operations of ranks that make each part together. The defaults suit one process.
struct PartCollectives {
    std::function<bool(bool)> any = std::identity(); ///< whether any rank passes true
    std::function<void()> leave = [] {};             ///< the final barrier
};

/// The loop of every job that works in parts: scoring, embedding and the text jobs. It makes each
/// part that no earlier launch has committed. Only rank 0 reads and writes the parts.
class PartRunner {
public:
    /// For a job that makes several parts at a time with makeParts().
    PartRunner(RunContext& run, int threads);
    /// For a job that makes one part at a time with makePart(), on all its ranks.
    PartRunner(RunContext& run, PartKind kind, PartCollectives ranks);

    /// Makes the next part on this thread. It is one step. Throws Cancelled on a stop request.
    void makePart(const PartWork& work);
    /// Takes parts from `next`, which is called by one thread at a time, until it gives an empty
    /// loader. Each part is one step of the run. Throws Cancelled on a stop request.
    void makeParts(const Message& stage, const std::function<PartLoader()>& next);
    void makeParts(const Message& stage, const std::vector<PartLoader>& loaders);

    std::int64_t step() const { return m_step; }
    /// The highest part that an earlier launch committed, or 0.
    std::int64_t lastKeptPart() const { return m_lastKeptPart; }
    const SealedParts& sealedParts() const { return m_parts; }
    std::string read(std::int64_t step) const { return m_parts.read(step); }
    /// The path for a temporary file or folder, which is removed with the parts.
    Path scratch() const { return m_run.folder().parts() / "scratch"; }

    /// Shows long work that has no steps as the run's stage, with its percentage and time left.
    Progress stageProgress();
    /// Throws when a file that the job reads is no longer what it was at the launch.
    void requireUnchangedInput(const Progress& progress) const;

private:
    struct MadePart {
        std::string content;
        std::int64_t rows = 0;
        double seconds = 0;
    };

    /// Nothing when that part is already committed for this input.
    std::optional<MadePart> makeUnlessKept(std::int64_t part, const PartWork& work) const;
    void makeOn(int threads, const Message& stage, const std::function<PartLoader()>& next);
    void concludeParallelPart(std::optional<std::int64_t> madeRows);
    void recordSpeed(double rowsPerSecond);
    void advance(bool wasMade);

    RunContext& m_run;
    PartCollectives m_ranks;
    int m_threads = 1;
    SealedParts m_parts;
    std::int64_t m_lastKeptPart;
    std::optional<EventWriter> m_events; ///< rank 0's
    std::int64_t m_step = 0;
    double m_madeRows = 0;      ///< in this launch
    double m_makingSeconds = 0; ///< that makePart() spent on m_madeRows
    Stopwatch m_working;        ///< since makeParts() began on m_madeRows
    Message m_stage;            ///< of the last ProgressUpdate
    Stopwatch m_sinceStage;
    Stopwatch m_sinceShown;
};

/// Refuses to start when the disk cannot take what the run has yet to write.
void requireFreeDisk(const RunFolder& run, std::uint64_t peakBytes);

} // namespace lathe

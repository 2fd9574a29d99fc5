#pragma once

#include "logs/event_writer.h"
#include "runs/run_context.h"
#include "runs/sealed_parts.h"

namespace lathe {

/// How to make one part of a text job, once its input has been read.
struct PartWork {
    std::string inputHash; ///< a committed part is kept only for the same input
    /// Returns the part's content, and the number of sentences in it.
    std::function<std::pair<std::string, std::int64_t>()> make;
    /// Whether the files that a committed part with that content refers to still exist. Empty if
    /// parts refer to no files.
    std::function<bool(const std::string& content)> holds;
};

/// Reads the input of one part, on any thread.
using PartLoader = std::function<PartWork()>;

/// The loop of the text jobs. It makes each part that no earlier launch has committed.
class PartRunner {
public:
    PartRunner(RunContext& run, int threads);

    /// Takes parts from `next`, which is called by one thread at a time, until it gives an empty
    /// loader. Each part is one step of the run. Throws Cancelled on a stop request.
    void makeParts(const Message& stage, const std::function<PartLoader()>& next);
    void makeParts(const Message& stage, const std::vector<PartLoader>& loaders);

    std::int64_t step() const { return m_step; }
    std::string read(std::int64_t step) const { return m_parts.read(step); }
    /// The path for a temporary file or folder, which is removed with the parts.
    Path scratch() const { return m_run.folder().parts() / "scratch"; }

    /// Shows long work that has no steps as the run's stage, with its percentage and time left.
    Progress stageProgress();
    /// Throws when a file that the job reads is no longer what it was at the launch.
    void requireUnchangedInput(const Progress& progress) const;
    /// Writes the result, and only then removes the parts. Call it once the output is in place.
    void finish(Json result);

private:
    void makeOn(int threads, const Message& stage, const std::function<PartLoader()>& next);
    void conclude(std::optional<std::int64_t> madeSentences);

    RunContext& m_run;
    int m_threads;
    SealedParts m_parts;
    std::int64_t m_lastKeptPart;
    EventWriter m_events;
    std::int64_t m_step = 0;
    Stopwatch m_working;    ///< since the last part without sentences, or from an earlier launch
    double m_sentences = 0; ///< made during m_working
    Message m_stage;        ///< of the last ProgressUpdate
    Stopwatch m_sinceStage;
    Stopwatch m_sinceShown;
};

/// Refuses to start when the disk cannot take what the run has yet to write.
void requireFreeDisk(const RunFolder& run, std::uint64_t peakBytes);

} // namespace lathe

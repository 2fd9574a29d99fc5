#pragma once

#include "base/wire/wire.h"
#include "scheduler/run_summary.h"

namespace lathe {

// What a workspace says about its runs, and what it is told about them.

/// A run's job, and the jobs that can follow from it.
struct RunDetails {
    Job job; ///< with every default resolved, and with references in place of a command's secrets
    Job asGiven;          ///< without the defaults and what was worked out for its model and data
    std::string modelJob; ///< the job that trains its kind of model, whose views show it
    std::optional<Job> nextJob;    ///< goes on from its output, once it has finished
    std::optional<Job> scoringJob; ///< scores a file with its model, once it has finished
    std::vector<Message> notes;    ///< how its data was read and split
    std::vector<Message> warnings; ///< what a reader of its result should know
};

/// What has happened to the runs since an earlier call of Workspace::changesSince().
struct RunChanges {
    /// A bit of the cursor that a reader over a wire sets. Many changes then come in pages, and a
    /// first answer lists all but the newest runs as RunSummary::isBrief.
    static constexpr std::uint64_t inPages = 1U << 31;

    std::vector<RunSummary> changed; ///< new ones too
    std::vector<std::string> removed;
    std::uint64_t cursor = 0; ///< for the next call
    bool hasMore = false;     ///< reading or sending goes on at the next call
    /// Set if the cursor came from another process, as after a reconnection. `removed` is then
    /// unknown: every run that is not among these has gone.
    std::optional<std::vector<std::string>> allIds;
};

/// About a megabyte of a run's log, or less.
struct LogPiece {
    /// An offset that asks for no text, only for where the log now ends.
    static constexpr std::uint64_t atEnd = UINT64_MAX;

    std::string text;      ///< whole lines
    std::uint64_t end = 0; ///< the offset of the next piece
    bool hasMore = false;
};

/// A checkpoint of a run, or its output.
struct CheckpointEntry {
    std::int64_t step = 0;
    Path folder;
    std::uint64_t bytes = 0;
    std::optional<double> score; ///< the run's main metric, if it was validated at this step
    bool isOutput = false;
    bool isBest = false;
    bool isPinned = false;

    bool operator==(const CheckpointEntry&) const = default;
};

/// The folder of a run's checkpoint, given the steps that have one. Throws InputError for any
/// other.
Path checkpointAt(const RunFolder& run, const std::vector<std::int64_t>& steps, std::int64_t step);

/// A run, or one of its checkpoints.
struct RunOrCheckpoint {
    std::string run;
    std::optional<std::int64_t> step;
};

/// Asks whether the second of two runs is really better than the first.
struct ComparisonRequest {
    std::string first;
    std::string second;
    std::int64_t seed = 0;               ///< of the bootstrap
    std::uint64_t mostRows = UINT64_MAX; ///< how many fixed rows to list, and how many broken ones
};

enum class StopMode { WithCheckpoint, Kill };

/// What to change in the queue. An empty one only looks.
struct QueueChange {
    std::optional<bool> paused;
    std::string movedRun;
    std::size_t position = 0; ///< where `movedRun` goes, as in QueueView
};

/// A tokenizer that can be opened.
struct TokenizerSource {
    std::string title;
    std::string location; ///< a path or a hub name

    bool operator==(const TokenizerSource&) const = default;
};

/// The tokenizer that a finished run made or used, or that a run is learning.
std::optional<TokenizerSource> tokenizerOf(const RunSummary& run);

void encode(WireWriter& out, const std::shared_ptr<const RunFacts>& facts);
void decode(WireReader& in, std::shared_ptr<const RunFacts>& facts);

} // namespace lathe

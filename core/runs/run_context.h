#pragma once

#include "base/clock.h"
#include "options/job.h"
#include "runs/halving.h"
#include "runs/rank_place.h"
#include "runs/run_folder.h"

namespace lathe {

/// The descriptors that a supervisor and its worker inherit.
inline constexpr int lockDescriptor = 3;
inline constexpr int channelDescriptor = 4;

/// A worker's access to its run: the job, stop requests, the log and the progress. Of several
/// ranks, only rank 0 writes the log and the progress.
class RunContext {
public:
    RunContext(RunFolder folder, RankPlace place, std::function<bool()> stopRequested);

    const RunFolder& folder() const { return m_folder; }
    const RankPlace& place() const { return m_place; }
    const Job& job() const { return m_job; }
    const Json& fingerprint() const { return m_record.fingerprint; }
    /// Which launch of the run this is, from 1.
    std::int64_t launchNumber() const { return std::ssize(m_record.launches); }
    /// What prepare() has found and loaded, without the trained inputs.
    const PreparedJob& prepared() const { return m_prepared; }
    /// Frees the record tables, once the run has read all its pairs.
    void dropRecordTables() { m_prepared.recordTables = nullptr; }
    /// A sidecar for a model of this run, with the fields that all jobs share. Needs prepare().
    ModelSidecar newSidecar(std::int64_t step) const;

    /// Reads the job's input again, and throws InputError unless it is what was launched.
    void prepare();

    /// A Progress that shows nothing, but ends long work with Cancelled on a stop request.
    Progress cancellable() const { return {{}, m_stopRequested}; }
    /// Whether to stop now that `step` is done.
    bool stopsAfter(std::int64_t step) const;

    /// Whether successive halving may still stop the run.
    bool isHalving() const { return m_halving.isOn(); }
    /// Call it when the run has logged an evaluation. If the run has fallen behind the others of
    /// its sweep, stopsAfter() is true from then on.
    void compareWithSweep();

    void log(const std::string& message) const;
    RunProgress& progress() { return m_progress; }
    void enterStage(const Message& stage);
    /// Writes progress() at most a few times a second. Estimates the time left from the pace of
    /// this launch, so validations and checkpoints count.
    void reportStep(std::int64_t step);
    /// Ends a run that has done all its steps. `fillOutput` writes into the output folder and
    /// returns the result, to which the speed in progress() is added. The output appears first,
    /// then result.json, and only then are the parts removed. Only rank 0 does any of this.
    void finish(const std::function<Json(const Path& output)>& fillOutput);
    /// Writes and syncs the final progress of a launch, without a stage or a time left.
    void saveProgress();

private:
    RunFolder m_folder;
    RankPlace m_place;
    RunRecord m_record;
    Job m_job;
    std::function<bool()> m_stopRequested;
    PreparedJob m_prepared;
    RunProgress m_progress;
    Halving m_halving{m_folder};
    bool m_hasFallenBehind = false;
    Stopwatch m_sinceWrite;
    Stopwatch m_sinceFirstStep;
    std::int64_t m_firstStep = 0; ///< of this launch
};

} // namespace lathe

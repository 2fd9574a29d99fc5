#pragma once

#include "base/clock.h"
#include "base/progress.h"
#include "logs/history_changes.h"

#include <mutex>
#include <set>

namespace lathe {

class Workspace;

/// The caller's copy of a run's metrics, which asks the workspace only for what is new. Threads
/// may share it.
class FollowedHistory {
public:
    enum class Detail {
        EveryPoint,
        ForPlots ///< a long series comes over a wire as an outline; ThinCurves gives its curve
    };

    struct Snapshot {
        /// The same pointer until the log changes.
        std::shared_ptr<const MetricHistory> history = std::make_shared<const MetricHistory>();
        Message problem;                ///< why the log cannot be read just now
        std::set<std::string> outlines; ///< the metrics of which `history` has only an outline
        std::uint64_t logVersion = 0;   ///< 0 until the log has been read
    };

    explicit FollowedHistory(std::string run, Detail detail = Detail::EveryPoint,
                             std::string onlyMetric = {})
        : m_run(std::move(run)), m_cursor{{}, detail == Detail::ForPlots, std::move(onlyMetric)}
    {
    }

    Snapshot update(Workspace& workspace, const Progress& progress);

private:
    void apply(const HistoryChanges& changes);

    std::string m_run;
    std::mutex m_mutex;
    HistoryCursor m_cursor;
    std::map<std::string, Series, std::less<>> m_series;
    bool m_isAheadOfSnapshot = false;
    Snapshot m_snapshot;
};

/// Follows the metrics of some runs of one workspace. While no log changes, an update is one call
/// of a few bytes. Threads may share it.
class FollowedRuns {
public:
    using Wanted = std::map<std::string, FollowedHistory::Detail>;
    using Snapshots = std::map<std::string, FollowedHistory::Snapshot>;

    /// Forgets the runs that are no longer wanted. A run that has gone has a `problem`.
    Snapshots update(Workspace& workspace, const Wanted& wanted, const Progress& progress);

private:
    struct Run {
        Run(const std::string& id, FollowedHistory::Detail wanted)
            : detail(wanted), followed(id, wanted)
        {
        }

        FollowedHistory::Detail detail;
        FollowedHistory followed;
        FollowedHistory::Snapshot snapshot;
        Stopwatch sinceRead;
    };

    /// The runs to read, each with the version that its log is known to have reached, or 0.
    std::vector<std::pair<Run*, std::uint64_t>> dueRuns(Workspace& workspace,
                                                        const Progress& progress);

    std::mutex m_mutex;
    std::map<std::string, Run> m_runs;
    std::uint64_t m_watchedHash = 0; ///< of the ids that the workspace was last told
};

} // namespace lathe

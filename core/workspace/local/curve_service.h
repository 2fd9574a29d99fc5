#pragma once

#include "base/wire/question.h"
#include "logs/history_changes.h"
#include "workspace/api/run_questions.h"
#include "workspace/local/curve_thinner.h"
#include "workspace/local/history_cache.h"
#include "workspace/local/log_version.h"

namespace lathe {

/// Answers Workspace::history() and the questions of curve_questions.h. What it remembers of its
/// readers only saves bytes and time: a new process gives them the same curves. Threads may share
/// it.
class CurveService {
public:
    /// `runs` is the workspace's folder of runs.
    CurveService(Path runs, HistoryCache& histories)
        : m_runs(std::move(runs)), m_histories(histories)
    {
    }

    HistoryChanges history(const RunFolder& run, const HistoryCursor& cursor,
                           const Progress& progress);
    /// Nothing for a question that is not about curves or media.
    std::optional<std::string> answer(const EncodedQuestion& question, const Progress& progress);
    /// Forgets the logs and the curves that nobody follows any more.
    void trim();

private:
    struct Watch {
        std::mutex mutex;
        std::vector<std::pair<std::string, LogVersion>> logs;
    };
    struct ServedCurve {
        std::mutex mutex;
        CurveThinner thinner;
        ThinnedCurve sent; ///< the last answer, from which the next is a small change
    };
    using CurveKey = std::tuple<std::vector<std::string>, std::string, bool>;

    /// Throws InputError for an id that cannot be a run's. The run need not exist.
    RunFolder folderOf(const std::string& id) const;
    std::shared_ptr<Watch> watchFor(const WatchLogs& question);
    WatchLogs::Answer watch(const WatchLogs& question);
    ListMedia::Answer listMedia(const ListMedia& question, const Progress& progress);
    ReadMedia::Answer findMedia(const ReadMedia& question, const Progress& progress);
    ThinnedCurve thin(const CurveView& view, CurveThinner& thinner, const Progress& progress);
    CurveChange changeOf(const ThinCurves::Wanted& wanted, const Progress& progress);

    Path m_runs;
    HistoryCache& m_histories;
    std::mutex m_mutex;
    std::map<std::uint64_t, std::shared_ptr<Watch>> m_watches;
    std::map<CurveKey, std::shared_ptr<ServedCurve>> m_curves;
};

} // namespace lathe

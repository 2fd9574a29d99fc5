#include "workspace/api/followed_history.h"

#include "system/machine.h"
#include "system/parallel.h"
#include "workspace/api/curve_questions.h"
#include "workspace/api/workspace.h"

namespace lathe {
namespace {

constexpr int mostLogsReadAtOnce = 8;
/// A problem, such as a network disk that did not answer, can pass while the files stay the same.
constexpr double secondsBeforeRereading = 30;

} // namespace

void FollowedHistory::apply(const HistoryChanges& changes)
{
    WireReader::require(!changes.hasMore || !changes.changed.empty());
    for (const auto& [metric, change] : changes.changed) {
        WireReader::require(!change.isTail || m_series.contains(metric));
        change.applyTo(m_series[metric]);
        m_cursor.series[metric] = change.next;
        m_isAheadOfSnapshot = true;
    }
    for (const std::string& metric : changes.removed) {
        m_series.erase(metric);
        m_cursor.series.erase(metric);
        m_isAheadOfSnapshot = true;
    }
}

FollowedHistory::Snapshot FollowedHistory::update(Workspace& workspace, const Progress& progress)
{
    const std::lock_guard lock(m_mutex);
    HistoryChanges changes;
    for (std::int64_t points = 0;; progress.report({msg("Fetching the points"), points})) {
        changes = workspace.history(m_run, m_cursor, progress);
        apply(changes);
        if (!changes.hasMore)
            break;
        for (const auto& [metric, change] : changes.changed)
            points += std::ssize(change.points.steps);
    }
    // A long series can change where its outline does not show it.
    const bool mayHaveChanged =
        !m_snapshot.outlines.empty() && changes.logVersion != m_snapshot.logVersion;
    if (const MetricHistory& shown = *m_snapshot.history;
        std::exchange(m_isAheadOfSnapshot, false) || mayHaveChanged ||
        changes.resumes != shown.resumes() || changes.damagedRecords != shown.damagedRecords ||
        changes.warning != shown.warning) {
        auto history = std::make_shared<MetricHistory>(m_series, changes.resumes);
        history->damagedRecords = changes.damagedRecords;
        history->warning = changes.warning;
        m_snapshot = {std::move(history)};
        for (const auto& [metric, had] : m_cursor.series) {
            if (had.isOutline)
                m_snapshot.outlines.insert(metric);
        }
    }
    m_snapshot.problem = changes.problem;
    m_snapshot.logVersion = changes.logVersion;
    return m_snapshot;
}

std::vector<std::pair<FollowedRuns::Run*, std::uint64_t>>
FollowedRuns::dueRuns(Workspace& workspace, const Progress& progress)
{
    std::vector<std::string> ids;
    std::vector<std::uint64_t> versions;
    for (const auto& [id, run] : m_runs) {
        ids.push_back(id);
        versions.push_back(run.snapshot.logVersion);
    }
    if (std::ranges::count(versions, 0U) < std::ssize(versions)) {
        WatchLogs question{shortHashOf(encoded(ids)), {}, shortHashOf(encoded(versions))};
        WatchLogs::Answer answer{.knowsRuns = false};
        if (std::exchange(m_watchedHash, question.runsHash) == question.runsHash)
            answer = workspace.inspect(question, progress);
        if (!answer.knowsRuns) {
            question.runs = ids;
            answer = workspace.inspect(question, progress);
        }
        WireReader::require(answer.versions.empty() || answer.versions.size() == ids.size());
        versions = answer.versions.empty() ? versions : answer.versions;
    }
    std::vector<std::pair<Run*, std::uint64_t>> due;
    auto version = versions.begin();
    for (auto& [id, run] : m_runs) {
        if (*version == 0 || *version != run.snapshot.logVersion ||
            (!run.snapshot.problem.empty() && run.sinceRead.seconds() > secondsBeforeRereading))
            due.emplace_back(&run, *version);
        ++version;
    }
    return due;
}

FollowedRuns::Snapshots FollowedRuns::update(Workspace& workspace, const Wanted& wanted,
                                             const Progress& progress)
{
    const std::lock_guard lock(m_mutex);
    std::erase_if(m_runs, [&](const auto& run) {
        return !wanted.contains(run.first) || wanted.at(run.first) != run.second.detail;
    });
    for (const auto& [id, detail] : wanted)
        m_runs.try_emplace(id, id, detail);
    const auto due = dueRuns(workspace, progress);
    const bool isLoading = std::ranges::any_of(
        due, [](const auto& each) { return each.first->snapshot.logVersion == 0; });
    const auto read = [&](std::size_t i) -> Conclusion {
        const auto [run, version] = due[i];
        try {
            run->snapshot = run->followed.update(workspace, {{}, progress.stopRequested});
        } catch (const InputError& error) {
            run->snapshot.problem = error.message();
            run->snapshot.logVersion = version;
        }
        run->sinceRead.restart();
        return [&, done = static_cast<std::int64_t>(i) + 1] {
            if (isLoading)
                progress.report({msg("Reading the metrics"), done, std::ssize(due)});
        };
    };
    if (!due.empty())
        runInOrder(workspace.host().empty() ? std::min(usableCores(), mostLogsReadAtOnce)
                                            : mostLogsReadAtOnce,
                   due.size(), read);
    Snapshots snapshots;
    for (const auto& [id, run] : m_runs)
        snapshots.emplace(id, run.snapshot);
    return snapshots;
}

} // namespace lathe

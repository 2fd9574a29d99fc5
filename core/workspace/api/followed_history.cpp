#include "workspace/api/followed_history.h"

#include "workspace/api/workspace.h"

namespace lathe {

FollowedHistory::Snapshot FollowedHistory::update(Workspace& workspace, const Progress& progress)
{
    const std::lock_guard lock(m_mutex);
    const HistoryChanges changes = workspace.history(m_run, m_cursor, progress);
    for (const auto& [metric, change] : changes.changed) {
        change.applyTo(m_series[metric]);
        m_cursor[metric] = change.next;
    }
    for (const std::string& metric : changes.removed) {
        m_series.erase(metric);
        m_cursor.erase(metric);
    }
    if (const MetricHistory& shown = *m_snapshot.history;
        !changes.changed.empty() || !changes.removed.empty() ||
        changes.resumes != shown.resumes() || changes.damagedRecords != shown.damagedRecords ||
        changes.warning != shown.warning) {
        auto history = std::make_shared<MetricHistory>(m_series, changes.resumes);
        history->damagedRecords = changes.damagedRecords;
        history->warning = changes.warning;
        m_snapshot.history = std::move(history);
    }
    m_snapshot.problem = changes.problem;
    return m_snapshot;
}

} // namespace lathe

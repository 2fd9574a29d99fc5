#include "widgets/common/run_feed.h"

#include <unordered_set>

namespace lathe {
namespace {

/// Leaves time to read and draw, so that a newly logged point shows within a second.
constexpr int pollMilliseconds = 400;

} // namespace

RunFeed::RunFeed(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    connect(&m_polling, &Background::failed, this, &RunFeed::failed);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (!m_polling.isBusy())
            reload();
    });
    m_timer.start(pollMilliseconds);
    reload();
}

void RunFeed::reload()
{
    m_isPollWanted = m_polling.isBusy();
    if (m_isPollWanted)
        return;
    m_polling.run(
        [workspace = m_workspace, cursor = m_cursor](const Progress&) {
            return std::make_shared<RunChanges>(workspace->changesSince(cursor));
        },
        [this](const std::shared_ptr<RunChanges>& changes) { take(std::move(*changes)); });
}

void RunFeed::take(RunChanges changes)
{
    if (changes.allIds) {
        const std::unordered_set<std::string> kept(changes.allIds->begin(), changes.allIds->end());
        for (const RunSummary& run : runs()) {
            if (!kept.contains(run.id))
                changes.removed.push_back(run.id);
        }
    }
    const bool any = !m_complete || !changes.changed.empty() || !changes.removed.empty();
    m_cursor = changes.cursor;
    m_complete = m_complete || !changes.hasMore;
    if (changes.hasMore || m_isPollWanted)
        reload();
    m_model->apply(std::move(changes.changed), changes.removed);
    if (any)
        emit changed();
    emit polled();
}

void RunFeed::requestStop(const std::string& id, StopMode mode)
{
    const auto [stop, isNew] = m_stops.try_emplace(id);
    if (isNew) {
        connect(&stop->second, &Background::ended, this, &RunFeed::waitingStopsChanged);
        connect(&stop->second, &Background::failed, this, &RunFeed::failed);
    }
    stop->second.append(
        [workspace = m_workspace, id, mode](const Progress&) { workspace->requestStop(id, mode); },
        [this] { reload(); });
    emit waitingStopsChanged();
}

std::vector<std::string> RunFeed::waitingStops() const
{
    std::vector<std::string> ids;
    for (const auto& [id, stop] : m_stops) {
        if (stop.isBusy())
            ids.push_back(id);
    }
    return ids;
}

} // namespace lathe

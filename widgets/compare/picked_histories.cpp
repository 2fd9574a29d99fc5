#include "widgets/compare/picked_histories.h"

namespace lathe {

void PickedHistories::add(const WorkspaceList::Handle& workspace)
{
    Follower* follower = &m_followers[workspace.get()];
    follower->workspace = workspace;
    // With `reading` as their context, the connections end with the follower.
    const Background* reading = &follower->reading;
    connect(workspace->feed(), &RunFeed::polled, reading,
            [this, follower] { emit polled(follower->workspace.get()); });
    connect(workspace.get(), &OpenWorkspace::statusChanged, reading, [this] { emit updated(); });
    connect(reading, &Background::progressed, this, &PickedHistories::progressed);
    connect(reading, &Background::failed, this, [this, follower](const Failure& failure) {
        follower->failure = failure.message;
        emit updated();
    });
}

void PickedHistories::follow(const std::vector<PickedRun>& runs,
                             const std::set<ComparedCurves::RunKey>& inFull)
{
    using Detail = FollowedHistory::Detail;
    std::map<const OpenWorkspace*, FollowedRuns::Wanted> wanted;
    for (const auto& [workspace, id] : runs) {
        if (!m_followers.contains(workspace.get()))
            add(workspace);
        wanted[workspace.get()][id] = inFull.contains({workspace->workspace().get(), id})
                                          ? Detail::EveryPoint
                                          : Detail::ForPlots;
    }
    std::erase_if(m_followers, [&](const auto& entry) { return !wanted.contains(entry.first); });
    for (auto& [workspace, follower] : m_followers) {
        if (std::exchange(follower.wanted, wanted[workspace]) == follower.wanted)
            continue;
        follower.reading.cancel();
        update(workspace);
    }
}

void PickedHistories::update(const OpenWorkspace* workspace)
{
    const auto found = m_followers.find(workspace);
    if (found == m_followers.end() || found->second.reading.isBusy())
        return;
    Follower& follower = found->second;
    follower.reading.run(
        [source = workspace->workspace(), followed = follower.followed, wanted = follower.wanted](
            const Progress& progress) { return followed->update(*source, wanted, progress); },
        [this, &follower](const FollowedRuns::Snapshots& snapshots) {
            follower.snapshots = snapshots;
            follower.failure.clear();
            emit updated();
        });
}

std::optional<FollowedHistory::Snapshot> PickedHistories::metricsOf(const PickedRun& run) const
{
    const auto follower = m_followers.find(run.workspace.get());
    if (follower == m_followers.end() || !follower->second.snapshots.contains(run.id))
        return std::nullopt;
    return follower->second.snapshots.at(run.id);
}

QString PickedHistories::problem() const
{
    for (const auto& [workspace, follower] : m_followers) {
        if (workspace->status().state != LinkStatus::State::Connected)
            return tr("%1 is out of touch, so its curves may be behind or missing.")
                .arg(workspaceTitle(workspace->address()));
        if (!follower.failure.isEmpty())
            return follower.failure;
    }
    return {};
}

} // namespace lathe

#pragma once

#include "widgets/compare/run_picker.h"

namespace lathe {

/// Follows the metrics of the picked runs. Each workspace is asked by itself, so one that is out of
/// touch holds up no other.
class PickedHistories : public QObject {
    Q_OBJECT

public:
    /// Follows these runs from now on; those among `inFull` with every point.
    void follow(const std::vector<PickedRun>& runs, const std::set<ComparedCurves::RunKey>& inFull);
    /// Asks the workspace what is new, unless it has yet to answer.
    void update(const OpenWorkspace* workspace);

    /// What has arrived of a run's metrics; nothing before its workspace's first answer.
    std::optional<FollowedHistory::Snapshot> metricsOf(const PickedRun& run) const;
    /// Says which workspace is out of touch or has failed; empty if none.
    QString problem() const;

signals:
    /// The run list of a workspace with picked runs has been polled.
    void polled(const lathe::OpenWorkspace* workspace);
    /// A workspace has answered, or problem() has changed.
    void updated();
    void progressed(const lathe::ProgressUpdate& update);

private:
    /// One workspace's part.
    struct Follower {
        WorkspaceList::Handle workspace;
        std::shared_ptr<FollowedRuns> followed = std::make_shared<FollowedRuns>();
        FollowedRuns::Wanted wanted;
        FollowedRuns::Snapshots snapshots;
        QString failure;
        Background reading;
    };

    void add(const WorkspaceList::Handle& workspace);

    std::map<const OpenWorkspace*, Follower> m_followers;
};

} // namespace lathe

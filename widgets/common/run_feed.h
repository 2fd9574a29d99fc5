#pragma once

#include "widgets/common/background.h"
#include "widgets/common/run_list_model.h"
#include "workspace/api/workspace.h"

#include <QTimer>

namespace lathe {

/// Polls the workspace to keep the run list, which all pages share, up to date.
class RunFeed : public QObject {
    Q_OBJECT

public:
    explicit RunFeed(std::shared_ptr<Workspace> workspace);

    const std::shared_ptr<Workspace>& workspace() const { return m_workspace; }
    RunListModel* model() const { return m_model; }
    const std::vector<RunSummary>& runs() const { return m_model->runs(); }
    /// Whether every run has been listed. That takes a while when the registry is being rebuilt.
    bool isComplete() const { return m_complete; }

    /// Polls now, or as soon as the poll that is under way has been answered.
    void reload();

    /// Sends the request on a thread of its own, so that it waits for nothing but the link.
    void requestStop(const std::string& id, StopMode mode);
    /// The runs whose stop the workspace has not confirmed yet.
    std::vector<std::string> waitingStops() const;

signals:
    /// Emitted after every poll, even if nothing has changed.
    void polled();
    void changed();
    void waitingStopsChanged();
    /// A poll or a stop has failed.
    void failed(const lathe::Failure& failure);

private:
    void take(RunChanges changes);

    std::shared_ptr<Workspace> m_workspace;
    RunListModel* m_model = new RunListModel(this);
    std::uint64_t m_cursor = 0;
    bool m_complete = false;
    bool m_isPollWanted = false; ///< reload() was called during a poll
    Background m_polling;
    std::map<std::string, Background> m_stops; ///< by run id
    QTimer m_timer;
};

} // namespace lathe

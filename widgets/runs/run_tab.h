#pragma once

#include "widgets/common/background.h"
#include "widgets/common/notices.h"
#include "workspace/api/workspace.h"

#include <QDeadlineTimer>

namespace lathe {

/// Base of the tabs that show the selected run. The visible tab gets showRun() after every poll.
class RunTab : public QWidget {
    Q_OBJECT

public:
    void showRun(const RunSummary& run);

signals:
    void newRunRequested(const lathe::Job& job);
    /// The tab has launched that run, which is to be shown.
    void launched(const std::string& id);

protected:
    explicit RunTab(std::shared_ptr<Workspace> workspace);

    /// Lays out the tab. Call once, from the constructor.
    void setContent(QLayout* content);

    /// If the run has no metrics to show, shows a hint and returns true. `early` is whether an
    /// unfinished run already has some.
    bool showsNoMetrics(bool early);

    /// Discards what was shown of the previous run.
    virtual void clear() = 0;
    /// Fetches what is new through m_background. Called only while that is idle: after each poll
    /// while the run is active or has just changed, and otherwise every few seconds.
    virtual void refresh() = 0;

    std::shared_ptr<Workspace> m_workspace;
    RunSummary m_run;
    Background m_background;
    ContentOrHint* m_view = nullptr;

private:
    std::string m_encodedRun; ///< m_run as bytes, to tell when it changes
    bool m_isStale = false;   ///< the run has changed since the last refresh()
    QDeadlineTimer m_settled; ///< expires a little after the run's last change
    QDeadlineTimer m_nextIdleRefresh;
};

} // namespace lathe

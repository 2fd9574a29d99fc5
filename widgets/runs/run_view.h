#pragma once

#include "widgets/common/run_feed.h"
#include "widgets/runs/model_tab.h"
#include "widgets/runs/run_tab.h"
#include "widgets/workspaces/download_banner.h"

#include <QTabWidget>

class QMenu;

namespace lathe {

/// The selected run's status, actions and tabs.
class RunView : public QWidget {
    Q_OBJECT

public:
    explicit RunView(RunFeed* feed);

    void showRun(const RunSummary& run);
    void addToMenu(const QList<QAction*>& actions);

signals:
    void checkpointsRequested(const std::string& id);
    void sweepRequested(const std::string& sweep);
    void launched(const std::string& id);
    void newRunRequested(const lathe::Job& job);
    void tokenizerRequested(const lathe::TokenizerSource& source);

private:
    QMenu* makeMenu();
    QString statusText() const;
    void showStopButton();
    /// Opens the run's folder, or downloads it from a server.
    void openFolder();
    void resume(const std::vector<std::string>& settings);
    void resumeWithChanges();
    void startFromThisRun(bool scoreWithIt);
    /// Shows the overlap between splits and the data check's warnings above the Results tab.
    void showCaveats();
    void offerNextStep();
    void startNextStep();

    RunFeed* m_feed;
    std::shared_ptr<Workspace> m_workspace = m_feed->workspace();
    RunSummary m_run;
    Background m_action;
    Background m_resuming; ///< separate from m_action, so that no other action cancels it
    QLabel* m_name = new ElidedLabel("title");
    QLabel* m_status = new ElidedLabel("muted");
    QPushButton* m_stop = makeButton(tr("Stop"), "stop");
    QPushButton* m_resume = makeButton(tr("Resume"), "resume", "primary");
    QPushButton* m_tokens = makeButton({}, "seeTokens");
    QPushButton* m_download = makeButton(tr("Download…"), "downloadOutput");
    QPushButton* m_next = makeButton({}, "nextStep", "primary");
    Banner* m_cause = new Banner("cause");
    Banner* m_caveats = new Banner("resultCaveats");
    std::vector<std::string> m_resumeSettings; ///< of the last resume; answers are appended
    Banner* m_actionBanner = new Banner("actionBanner");
    DownloadBanner* m_downloads = new DownloadBanner(m_workspace, "runDownloads");
    std::optional<std::vector<Message>> m_recordedWarnings; ///< m_run's; loaded on demand
    Background m_readingWarnings;
    QTabWidget* m_tabs = new QTabWidget;
    ModelTab* m_results = new ModelTab(m_workspace, &JobViews::results);
    ModelTab* m_tryIt = new ModelTab(m_workspace, &JobViews::tryIt);
    ModelTab* m_review = new ModelTab(m_workspace, &JobViews::review);
    QLabel* m_note = makeParagraph({}, "muted");
    QMenu* m_menu = makeMenu();
};

} // namespace lathe

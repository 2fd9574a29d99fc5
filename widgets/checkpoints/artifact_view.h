#pragma once

#include "widgets/checkpoints/artifact_tab.h"
#include "widgets/checkpoints/checkpoint_tree.h"
#include "widgets/common/value_table.h"
#include "widgets/workspaces/download_banner.h"

#include <QTabWidget>

namespace lathe {

/// The selected checkpoint, model folder or sidecar: its tabs, and actions such as fork and export.
class ArtifactView : public QWidget {
    Q_OBJECT

public:
    explicit ArtifactView(const std::shared_ptr<Workspace>& workspace);

    /// Opens the chosen artifact, unless it is already shown. `runs` supplies run names and states.
    void showChoice(const TreeChoice& choice, const std::vector<RunSummary>& runs);
    /// Makes the next showChoice() reload, even for the same artifact.
    void forget() { m_choice = {}; }
    /// `folder` is a given path.
    void exportTo(const Path& folder);

signals:
    void newRunRequested(const lathe::Job& job);
    void resumed(const std::string& id);
    void checkpointsChanged();
    void openRequested(const std::string& given);

private:
    void takeArtifact(const std::shared_ptr<const Artifact>& artifact);
    void showLineage(const Artifact& artifact);
    void fork();
    void resume();
    void togglePin();
    void moveToTrash();
    void askToExport();

    std::shared_ptr<Workspace> m_workspace;
    TreeChoice m_choice;
    std::map<std::string, std::string> m_runNames;
    QLabel* m_title = new ElidedLabel("title");
    QLabel* m_location = new ElidedLabel("muted");
    QPushButton* m_resume = makeButton(tr("Resume"), "resumeCheckpoint");
    QPushButton* m_fork = makeButton(tr("Fork…"), "fork");
    QPushButton* m_export = makeButton(tr("Export…"), "export");
    QPushButton* m_download = makeButton(tr("Download…"), "downloadCheckpoint");
    QPushButton* m_pin = makeButton({}, "pin");
    QPushButton* m_delete = makeButton(tr("Delete"), "deleteCheckpoint");
    Banner* m_banner = new Banner("artifactBanner");
    DownloadBanner* m_downloads = new DownloadBanner(m_workspace, "checkpointDownloads");
    QTabWidget* m_tabs = new QTabWidget;
    std::vector<ArtifactTab*> m_artifactTabs;
    ValueTable* m_lineage = new ValueTable(tr("Lineage"), "lineage", {1});
    ContentOrHint* m_view = new ContentOrHint(m_tabs);
    Background m_opening;
    Background m_action;
    Background m_exporting;
};

} // namespace lathe

#pragma once

#include "widgets/checkpoints/artifact_comparison.h"
#include "widgets/checkpoints/artifact_view.h"
#include "widgets/common/run_feed.h"

#include <QSplitter>

namespace lathe {

/// The Checkpoints page: the tree beside the selected checkpoint, or beside a comparison of two.
class CheckpointsPage : public QWidget {
    Q_OBJECT

public:
    CheckpointsPage(const std::shared_ptr<Workspace>& workspace, RunFeed* feed);

    void showRun(const std::string& id) { m_tree->selectRun(id); }
    /// Adds a safetensors file, a model folder or a sidecar to the tree, and selects it. A
    /// given path may have to be uploaded first.
    void open(const std::string& given);

signals:
    void newRunRequested(const lathe::Job& job);
    void resumed(const std::string& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QMenu* makeOpenMenu();
    void showRuns();
    void showChoices();

    std::shared_ptr<Workspace> m_workspace;
    const std::vector<RunSummary>& m_runs;
    CheckpointTree* m_tree;
    ArtifactView* m_one;
    ArtifactComparison* m_two;
    std::pair<std::string, std::string> m_compared;
    QStackedWidget* m_either = new QStackedWidget;
    ContentOrHint* m_view = new ContentOrHint(m_either);
    QSplitter* m_splitter = new QSplitter;
    Banner* m_banner = new Banner("checkpointsBanner");
    Background m_locating;
};

} // namespace lathe

#pragma once

#include "widgets/run_table.h"
#include "widgets/run_view.h"

#include <QLineEdit>
#include <QSplitter>
#include <QTimer>

namespace lathe {

/// The table of runs beside the selected one. It reads the workspace twice a second.
class RunsPage : public QWidget {
    Q_OBJECT

public:
    explicit RunsPage(const std::shared_ptr<Workspace>& workspace);
    ~RunsPage() override;

    /// Selects the run as soon as the list has it.
    void showRun(const std::string& id);

signals:
    void listed(const std::vector<lathe::RunSummary>& runs);
    void checkpointsRequested(const std::string& id);
    void exampleRequested();
    void newRunRequested(const lathe::Job& job);
    void tokenizerRequested(const lathe::TokenizerSource& source);

private:
    void reload();
    void takeRuns(const std::vector<RunSummary>& runs);
    void showSelection();
    void deleteSelected();
    void offerUndo();
    void restoreLast();

    std::shared_ptr<Workspace> m_workspace;
    QLineEdit* m_filter = new QLineEdit;
    RunTable* m_table = new RunTable;
    RunView* m_runView;
    ContentOrHint* m_selection;
    QSplitter* m_splitter = new QSplitter;
    ContentOrHint* m_page = nullptr;
    Banner* m_banner = new Banner("runsBanner");
    Background m_listing;
    Background m_trash;
    QTimer m_timer;
    std::vector<RunSummary> m_deleted; ///< what Undo brings back, from the end
    std::string m_wanted;              ///< the run to select
};

} // namespace lathe

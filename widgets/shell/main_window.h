#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/workspace_list.h"
#include "widgets/shell/drop_target.h"
#include "workspace/api/workspace.h"

#include <QButtonGroup>
#include <QMainWindow>
#include <QStackedWidget>
#include <QToolButton>

namespace lathe {

class CheckpointsPage;
class ComparePage;
class NewRunPage;
class RunFeed;
class RunsPage;
class TokenizersPage;

/// The main window: the navigation rail, the pages and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(std::shared_ptr<Workspace> workspace);
    ~MainWindow() override;

    void showRun(const std::string& id);
    /// Opens dropped paths on the page that DropPlan picks for them.
    void openPaths(const std::vector<Path>& paths);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Creates all of the window's contents, in the current language.
    void build();
    /// Rebuilds the window in another language. Keeps the page, the selected runs and the edited
    /// job.
    void switchLanguage(const QString& code);
    QWidget* makeRail();
    QToolButton* makeLanguageButton();
    void fillStatusBar();
    void connectPages();
    void showPage(QWidget* page);
    void open(const DropTarget& target, const std::vector<Path>& paths);
    void offerToOpen(const std::vector<Path>& paths);

    std::shared_ptr<Workspace> m_workspace;
    WorkspaceList* m_workspaces = nullptr;
    QButtonGroup m_pageButtons;
    Banner* m_banner = nullptr;
    QStackedWidget* m_pages = nullptr;
    RunFeed* m_feed = nullptr;
    RunsPage* m_runs = nullptr;
    NewRunPage* m_newRun = nullptr;
    ComparePage* m_compare = nullptr;
    TokenizersPage* m_tokenizers = nullptr;
    CheckpointsPage* m_checkpoints = nullptr;
    Background m_opening;
};

/// Applies the theme chosen last, or else light or dark to match the system.
void applyRememberedTheme();

} // namespace lathe

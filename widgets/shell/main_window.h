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
class ConnectDialog;
class NewRunPage;
class RunsPage;
class TokenizersPage;

/// The main window: the navigation rail, the pages of the current workspace and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Connects to a server in the background. `programs` is the folder with lathe.
    MainWindow(WorkspaceAddress address, const Path& programs);
    ~MainWindow() override;

    /// These two wait until the workspace is open.
    void showRun(const std::string& id);
    /// Opens given paths on the page that DropPlan picks for them.
    void openPaths(const std::vector<Path>& paths);

    WorkspaceList& workspaces() { return m_workspaces; }
    /// Makes that workspace the current one, with a dialog if it has to connect first.
    void switchTo(const WorkspaceAddress& address);

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// The job on the New run page, and the folder that its typed paths start at.
    struct Draft {
        Job job;
        Path base;
        bool isTypingPath = false;
    };

    /// Creates all of the window's contents, in the current language.
    void build();
    void addPages(OpenWorkspace& current);
    void addOpeningView();
    /// Deletes what build() has made. The edited job stays, for the next build of its workspace.
    void tearDown();
    /// Rebuilds the window in another language. Keeps the page, the selected runs and the edited
    /// job.
    void switchLanguage(const QString& code);
    ConnectDialog* askForServer();
    void askForFolder();
    void enter(const WorkspaceList::Handle& workspace);
    void enterWhenNoDialogIsOpen();
    // These are in window_commands.cpp.
    void addShortcuts();
    void askToOpen();
    void showPalette();
    void showHelp();
    QWidget* makeRail();
    QToolButton* makeLanguageButton();

    void fillStatusBar();
    void connectPages();
    void showPage(QWidget* page);
    void open(const DropTarget& target, const std::vector<Path>& paths);
    void offerToOpen(const std::vector<Path>& paths);

    WorkspaceList m_workspaces;
    WorkspaceAddress m_address;   ///< of the workspace that is shown, or being opened at the start
    WorkspaceList::Handle m_next; ///< open, and about to become the current one
    std::vector<std::function<void()>> m_onceOpen; ///< what was asked of m_address too early
    std::map<std::string, Draft> m_drafts;         ///< by the text of the workspace's address
    QButtonGroup m_pageButtons;
    Banner* m_banner = nullptr;
    QStackedWidget* m_pages = nullptr;
    RunsPage* m_runs = nullptr; ///< the pages are null while no workspace is open
    NewRunPage* m_newRun = nullptr;
    ComparePage* m_compare = nullptr;
    TokenizersPage* m_tokenizers = nullptr;
    CheckpointsPage* m_checkpoints = nullptr;
    Background m_opening;
    Background m_switching;
};

/// Applies the theme chosen last, or else light or dark to match the system.
void applyRememberedTheme();

} // namespace lathe

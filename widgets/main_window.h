#pragma once

#include "widgets/background.h"
#include "workspace/workspace.h"

#include <QButtonGroup>
#include <QMainWindow>
#include <QStackedWidget>

namespace lathe {

class CheckpointsPage;
class ComparePage;
class NewRunPage;
class RunFeed;
class RunsPage;
class TokenizersPage;

/// The rail, the pages and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const std::shared_ptr<Workspace>& workspace);
    ~MainWindow() override;

    void showRun(const std::string& id);
    /// On the page that DropTarget picks for it.
    void openPath(const QString& path);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeRail();
    void showPage(QWidget* page);

    QString m_styleSheet; ///< the application's, which is off while the pages are built
    QStackedWidget* m_pages = new QStackedWidget;
    QButtonGroup m_pageButtons;
    RunFeed* m_feed;
    RunsPage* m_runs;
    NewRunPage* m_newRun;
    ComparePage* m_compare;
    TokenizersPage* m_tokenizers;
    CheckpointsPage* m_checkpoints;
    Background m_opening;
};

/// Applies the theme that was chosen last, or at first the one that is nearer the system's.
void applyRememberedTheme();

} // namespace lathe

#pragma once

#include "workspace/workspace.h"

#include <QButtonGroup>
#include <QMainWindow>
#include <QStackedWidget>

namespace lathe {

class CheckpointsPage;
class NewRunPage;
class RunsPage;
class TokenizersPage;

/// The rail, the pages and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const std::shared_ptr<Workspace>& workspace);
    ~MainWindow() override;

    void showRun(const std::string& id);
    /// A tokenizer, a model, a sidecar, a file for the page that is shown, or whatever else a run
    /// can start from.
    void openPath(const QString& path);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeRail();
    void showPage(QWidget* page);

    QStackedWidget* m_pages = new QStackedWidget;
    QButtonGroup m_pageButtons;
    RunsPage* m_runs;
    NewRunPage* m_newRun;
    TokenizersPage* m_tokenizers;
    CheckpointsPage* m_checkpoints;
};

/// Applies the theme that was chosen last, or at first the one that is nearer the system's.
void applyRememberedTheme();

} // namespace lathe

#pragma once

#include "workspace/workspace.h"

#include <QButtonGroup>
#include <QMainWindow>
#include <QStackedWidget>

namespace lathe {

class NewRunPage;
class RunsPage;

/// The rail, the pages and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const std::shared_ptr<Workspace>& workspace);
    ~MainWindow() override;

    void showRun(const std::string& id);
    /// A job file, a data file or a model folder.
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
};

/// Applies the theme that was chosen last, or at first the one that is nearer the system's.
void applyRememberedTheme();

} // namespace lathe

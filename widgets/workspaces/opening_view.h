#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/workspace_list.h"

namespace lathe {

/// Stands in for the pages until the window's first workspace is open: the progress, or why it
/// cannot be opened.
class OpeningView : public QWidget {
    Q_OBJECT

public:
    /// Starts to open `address` at once.
    OpeningView(WorkspaceList* workspaces, WorkspaceAddress address);

signals:
    void opened(const lathe::WorkspaceList::Handle& workspace);
    void otherWorkspaceRequested();

private:
    void start();
    void showProgress(const ProgressUpdate& update);
    void showEnd(const QString& title, const QString& problem);

    WorkspaceList* m_workspaces;
    WorkspaceAddress m_address;
    QLabel* m_title = new ElidedLabel("title");
    Banner* m_banner = new Banner("openingBanner");
    QPushButton* m_retry = makeButton(tr("Retry"), "retryOpening", "primary");
    Background m_opening;
};

} // namespace lathe

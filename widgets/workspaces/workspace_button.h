#pragma once

#include "widgets/common/workspace_list.h"

#include <QPushButton>

namespace lathe {

/// The status bar's name of the workspace, whose menu switches to another.
class WorkspaceButton : public QPushButton {
    Q_OBJECT

public:
    /// `shown` is the workspace that is open, or being opened.
    WorkspaceButton(WorkspaceList* workspaces, const WorkspaceAddress& shown);

signals:
    void chosen(const lathe::WorkspaceAddress& address);
    void serverRequested();
    void folderRequested();

private:
    void fillMenu();
    QString menuText(const WorkspaceAddress& address) const;

    WorkspaceList* m_workspaces;
    WorkspaceAddress m_shown;
};

} // namespace lathe

#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/workspace_list.h"

#include <QDialog>

namespace lathe {

/// Asks for a server and connects to it, with the progress and any error in place. It deletes
/// itself when it closes.
class ConnectDialog : public QDialog {
    Q_OBJECT

public:
    ConnectDialog(WorkspaceList* workspaces, QWidget* parent);

    /// Fills in the address, and starts to connect.
    void connectTo(const WorkspaceAddress& address);
    void reject() override;

signals:
    void connected(const lathe::WorkspaceList::Handle& workspace);

private:
    void offerKnownHosts();
    void start();
    void setConnecting(bool connecting);

    WorkspaceList* m_workspaces;
    QLineEdit* m_server = makeLine(tr("Server"), "connectServer", tr("gpubox, or me@gpubox"));
    QLineEdit* m_folder =
        makeLine(tr("Folder"), "connectFolder", tr("optional: your default workspace there"));
    QLineEdit* m_port = makeLine(tr("Port"), "connectPort", tr("optional"));
    Banner* m_banner = new Banner("connectBanner");
    QPushButton* m_connect = makeButton(tr("Connect"), "connect", "primary");
    Background m_readingHosts;
    Background m_connecting;
};

} // namespace lathe

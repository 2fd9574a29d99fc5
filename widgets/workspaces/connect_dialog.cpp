#include "widgets/workspaces/connect_dialog.h"

#include "widgets/workspaces/server_names.h"

#include <QCompleter>
#include <QDir>
#include <QGridLayout>

namespace lathe {

ConnectDialog::ConnectDialog(WorkspaceList* workspaces, QWidget* parent)
    : QDialog(parent), m_workspaces(workspaces)
{
    setObjectName("connectDialog");
    setWindowTitle(tr("Connect to a server"));
    setAttribute(Qt::WA_DeleteOnClose);
    m_port->setFixedWidth(90);
    m_connect->setDefault(true);
    QPushButton* cancel = makeButton(tr("Cancel"), "connectCancel");
    auto* fields = new QGridLayout;
    fields->setHorizontalSpacing(12);
    for (QLineEdit* line : {m_server, m_folder, m_port}) {
        const int row = fields->rowCount();
        fields->addWidget(makeLabel(line->accessibleName(), "muted"), row, 0);
        fields->addWidget(line, row, 1, line == m_port ? Qt::AlignLeft : Qt::Alignment());
    }
    QLabel* advice = makeParagraph(
        tr("Lathe logs in with your own ssh, and installs itself under your home folder there. The "
           "server needs no root, no open port and no network."),
        "muted");
    advice->setMinimumWidth(540);
    setLayout(makeColumn({makeColumn({makeLabel(windowTitle(), "title"), advice}, 4), fields,
                          m_banner, makeRow({nullptr, cancel, m_connect})},
                         14));
    layout()->setContentsMargins(20, 16, 20, 16);
    fitHeightToContent(this);

    connect(cancel, &QPushButton::clicked, this, &QDialog::reject);
    connect(m_connect, &QPushButton::clicked, this, &ConnectDialog::start);
    connect(&m_connecting, &Background::progressed, this,
            [this](const ProgressUpdate& update) { m_banner->showProgress(update, {}); });
    connect(&m_connecting, &Background::failed, this, [this](const Failure& failure) {
        setConnecting(false);
        m_banner->say("error", failure.message);
    });
    offerKnownHosts();
}

void ConnectDialog::offerKnownHosts()
{
    m_readingHosts.run(
        [](const Progress&) { return configuredHosts(QDir::home().filePath(".ssh/config")); },
        [this](QStringList hosts) {
            for (const WorkspaceAddress& address : WorkspaceList::remembered()) {
                if (address.isRemote())
                    hosts << workspaceTitle({address.user, address.host});
            }
            hosts.removeDuplicates();
            auto* completer = new QCompleter(hosts, this);
            completer->setFilterMode(Qt::MatchContains);
            m_server->setCompleter(completer);
        });
}

void ConnectDialog::connectTo(const WorkspaceAddress& address)
{
    m_server->setText(fromStd(WorkspaceAddress{address.user, address.host}.text()).remove(0, 6));
    m_folder->setText(fromStd(address.folder));
    m_port->setText(address.port == 0 ? QString() : QString::number(address.port));
    start();
}

void ConnectDialog::start()
{
    WorkspaceAddress address;
    try {
        address = typedAddress(m_server->text(), m_folder->text(), m_port->text());
    } catch (const InputError& error) {
        return m_banner->say("error", translated(messageOf(error)));
    }
    setConnecting(true);
    m_banner->showProgress({msg("Connecting to %1", address.host)}, {});
    m_workspaces->open(address, m_connecting, [this](const WorkspaceList::Handle& workspace) {
        accept();
        emit connected(workspace);
    });
}

void ConnectDialog::setConnecting(bool connecting)
{
    for (QWidget* control : std::initializer_list<QWidget*>{m_server, m_folder, m_port, m_connect})
        control->setEnabled(!connecting);
    if (!connecting) {
        m_connect->setDefault(true);
        m_server->setFocus();
    }
}

void ConnectDialog::reject()
{
    m_connecting.cancel();
    QDialog::reject();
}

} // namespace lathe

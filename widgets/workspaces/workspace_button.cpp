#include "widgets/workspaces/workspace_button.h"

#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include "workspace/open_workspace.h"

#include <QMenu>
#include <QShortcut>

namespace lathe {
namespace {

QIcon machineIconOf(const WorkspaceAddress& address)
{
    return iconNamed(address.isRemote() ? "server" : "computer");
}

} // namespace

WorkspaceButton::WorkspaceButton(WorkspaceList* workspaces, const WorkspaceAddress& shown)
    : m_workspaces(workspaces), m_shown(shown)
{
    setObjectName("workspaceMenu");
    setIcon(machineIconOf(shown));
    setText(" " + tr("Workspace: %1")
                      .arg(fontMetrics().elidedText(workspaceTitle(shown), Qt::ElideMiddle, 240))
                      .replace('&', "&&"));
    setToolTip(plainTooltip(fromStd(shown.text()) + "\n" +
                            tr("Switch workspace, or connect to a server (Ctrl+Shift+O)")));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    setCursor(Qt::PointingHandCursor);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &WorkspaceButton::fillMenu);
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_O, this, [this] { showMenu(); });
    fillMenu(); // Qt places the menu by its size, which it asks for before aboutToShow()
}

QString WorkspaceButton::menuText(const WorkspaceAddress& address) const
{
    return fontMetrics()
        .elidedText(workspaceTitle(address), Qt::ElideMiddle, 520)
        .replace('&', "&&");
}

void WorkspaceButton::fillMenu()
{
    menu()->clear();
    qDeleteAll(menu()->findChildren<QMenu*>());
    const std::vector<WorkspaceAddress> remembered = WorkspaceList::remembered();
    std::vector<WorkspaceAddress> offered = remembered;
    const WorkspaceAddress home{.folder = defaultWorkspaceFolder()};
    if (std::ranges::count(offered, home) == 0)
        offered.push_back(home);
    for (const WorkspaceAddress& address : offered) {
        QAction* action = menu()->addAction(machineIconOf(address), menuText(address), this,
                                            [this, address] { emit chosen(address); });
        QFont font = action->font();
        font.setBold(address == m_shown);
        action->setFont(font);
    }
    menu()->addSeparator();
    menu()->addAction(tr("Connect to a server…") + "\tCtrl+Shift+K", this,
                      &WorkspaceButton::serverRequested);
    menu()->addAction(tr("Open a folder on this computer…"), this,
                      &WorkspaceButton::folderRequested);
    QMenu* forget = menu()->addMenu(tr("Forget a workspace"));
    const WorkspaceList::Handle& current = m_workspaces->current();
    for (const WorkspaceAddress& address : remembered) {
        if (!current || address != current->address())
            forget->addAction(machineIconOf(address), menuText(address), this,
                              [this, address] { m_workspaces->forget(address); });
    }
    forget->setEnabled(!forget->isEmpty());
}

} // namespace lathe

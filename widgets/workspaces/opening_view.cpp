#include "widgets/workspaces/opening_view.h"

namespace lathe {

OpeningView::OpeningView(WorkspaceList* workspaces, WorkspaceAddress address)
    : m_workspaces(workspaces), m_address(std::move(address))
{
    m_title->setObjectName("openingTitle");
    m_title->setAlignment(Qt::AlignCenter);
    QPushButton* other = makeButton(tr("Another workspace…"), "otherWorkspace");
    QBoxLayout* middle = makeColumn(
        {nullptr, m_title, m_banner, makeRow({nullptr, m_retry, other, nullptr}), nullptr}, 14);
    setLayout(makeRow({nullptr, {middle, 3}, nullptr}));
    connect(m_retry, &QPushButton::clicked, this, &OpeningView::start);
    connect(other, &QPushButton::clicked, this, &OpeningView::otherWorkspaceRequested);
    connect(&m_opening, &Background::progressed, this, &OpeningView::showProgress);
    connect(&m_opening, &Background::failed, this, [this](const Failure& failure) {
        showEnd(tr("%1 cannot be opened"), failure.message);
    });
    start();
}

void OpeningView::start()
{
    m_title->setText(tr("Opening %1").arg(workspaceTitle(m_address)));
    m_retry->hide();
    if (m_address.isRemote())
        showProgress({msg("Connecting to %1", m_address.host)});
    m_workspaces->open(m_address, m_opening,
                       [this](const WorkspaceList::Handle& workspace) { emit opened(workspace); });
}

void OpeningView::showProgress(const ProgressUpdate& update)
{
    m_banner->showProgress(update, [this] {
        m_opening.cancel();
        showEnd(tr("%1 is not open"), {});
    });
}

void OpeningView::showEnd(const QString& title, const QString& problem)
{
    m_title->setText(title.arg(workspaceTitle(m_address)));
    m_banner->say("error", problem);
    m_retry->show();
}

} // namespace lathe

#include "widgets/workspaces/link_banner.h"

#include "base/clock.h"

#include <QDateTime>

namespace lathe {

LinkBanner::LinkBanner(WorkspaceList* workspaces) : Banner("linkBanner"), m_workspaces(workspaces)
{
    connect(workspaces, &WorkspaceList::statusChanged, this, &LinkBanner::refresh);
    // A workspace also goes into use and out of it, and stops begin to wait.
    auto* clock = new QTimer(this);
    connect(clock, &QTimer::timeout, this, &LinkBanner::refresh);
    clock->start(250);
}

void LinkBanner::refresh()
{
    QStringList lines;
    bool isRefused = false;
    for (const WorkspaceList::Handle& workspace : m_workspaces->inUse()) {
        const LinkStatus status = workspace->status();
        if (status.state != LinkStatus::State::Connected)
            lines << describe(*workspace, status);
        isRefused = isRefused || status.state == LinkStatus::State::Refused;
    }
    say(isRefused ? "error" : "warning", lines.join('\n'), tr("Retry"), [this] {
        for (const WorkspaceList::Handle& workspace : m_workspaces->inUse())
            workspace->retry();
        refresh();
    });
}

QString LinkBanner::describe(OpenWorkspace& workspace, const LinkStatus& status)
{
    const QDateTime since = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(status.lastContact));
    const bool isToday = since.date() == QDate::currentDate();
    QStringList sentences{
        tr("Out of touch with %1 since %2. Its runs go on.")
            .arg(fromStd(workspace.address().host),
                 isToday ? since.toString("HH:mm:ss") : fromStd(formatTime(status.lastContact))),
        status.state == LinkStatus::State::Refused ? tr("Press Retry to connect again.")
                                                   : tr("Reconnecting…")};
    if (!workspace.feed()->waitingStops().empty())
        sentences << tr("Your stop has not arrived. It is sent when the link is back.");
    return (sentences.join(' ') + '\n' + translated(status.cause).simplified().left(400)).trimmed();
}

} // namespace lathe

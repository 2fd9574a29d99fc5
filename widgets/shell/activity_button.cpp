#include "widgets/shell/activity_button.h"
#include "base/clock.h"
#include "widgets/common/controls.h"
#include "widgets/common/theme.h"
#include <QApplication>
#include <QShortcut>

namespace lathe {

ActivityButton::ActivityButton(RunFeed* feed) : m_since(wallTime())
{
    setObjectName("activity");
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    new QShortcut(Qt::CTRL | Qt::Key_J, this,
                  [this] { click(); }); // setText() would clear a setShortcut()
    setToolTip(tr("Show the queue (Ctrl+J)"));
    setCursor(Qt::PointingHandCursor);
    connect(feed, &RunFeed::changed, this, [this, feed] { takeRuns(feed->runs()); });
    if (feed->isComplete())
        takeRuns(feed->runs());
}

void ActivityButton::takeRuns(const std::vector<RunSummary>& runs)
{
    const double since = m_since;
    const std::set<std::string> before = std::exchange(m_active, {});
    std::multimap<double, const RunSummary*> ended;
    int waiting = 0;
    for (const RunSummary& run : runs) {
        if (run.imported)
            continue;
        m_since = std::max(m_since, run.created);
        waiting += run.state == RunState::Queued ? 1 : 0;
        if (isActive(run.state))
            m_active.insert(run.id);
        else if (run.state != RunState::Stopped && (run.created > since || before.contains(run.id)))
            ended.emplace(run.created, &run);
    }
    for (const auto& [created, run] : ended)
        announce(*run);
    const int running = static_cast<int>(m_active.size()) - waiting;
    QStringList parts{running == 0 ? tr("Nothing is running") : tr("%n running", nullptr, running)};
    if (waiting > 0)
        parts << tr("%n queued", nullptr, waiting);
    setText(parts.join("  ·  "));
}

void ActivityButton::announce(const RunSummary& run)
{
    const bool finished = run.state == RunState::Finished;
    const QString title = (finished ? tr("“%1” has finished.") : tr("“%1” has failed."))
                              .arg(fromStd(run.labels.name));
    emit runEnded((title + " " + translated(run.error)).trimmed());
    if (window()->isActiveWindow())
        return;
    QApplication::alert(window());
    if (!QSystemTrayIcon::isSystemTrayAvailable())
        return;
    if (m_tray == nullptr)
        m_tray = new QSystemTrayIcon(iconNamed("lathe"), this);
    m_tray->show();
    // Notification servers read the body as markup, and the title as text.
    m_tray->showMessage(title, translated(run.error).toHtmlEscaped(),
                        finished ? QSystemTrayIcon::Information : QSystemTrayIcon::Critical);
}

} // namespace lathe

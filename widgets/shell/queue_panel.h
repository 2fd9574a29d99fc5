#pragma once

#include "widgets/common/notices.h"
#include "widgets/common/run_feed.h"
#include "widgets/common/value_table.h"
#include <QDialog>
#include <QTimer>

namespace lathe {

/// The queue dialog: lists running and queued runs, reorders or removes them, and pauses the queue.
class QueuePanel : public QDialog {
    Q_OBJECT

public:
    QueuePanel(RunFeed* feed, QWidget* parent);

signals:
    void runRequested(const std::string& id);

protected:
    void showEvent(QShowEvent* event) override;

private:
    const QueueView::Entry* selected() const;
    /// Runs `action` in the background, then reloads the queue.
    void act(std::function<void(Workspace&)> action);
    void moveSelected(std::size_t position);
    void showQueue(const QueueView& queue);
    void enableButtons();

    std::shared_ptr<Workspace> m_workspace;
    QueueView m_queue;
    ValueTable* m_table = new ValueTable(tr("Queue"), "queue", {1, 2});
    ContentOrHint* m_view = new ContentOrHint(m_table);
    Banner* m_banner = new Banner("queueBanner");
    QPushButton* m_first = makeButton(tr("Move to front"), "queueFirst");
    QPushButton* m_earlier = makeButton(tr("Move up"), "queueEarlier");
    QPushButton* m_later = makeButton(tr("Move down"), "queueLater");
    QPushButton* m_remove = makeButton(tr("Remove"), "queueRemove");
    QPushButton* m_pause = makeButton({}, "queuePause", "primary");
    QTimer m_timer;
    Background m_work;
};

} // namespace lathe

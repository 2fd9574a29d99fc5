#include "widgets/shell/queue_panel.h"

namespace lathe {

QueuePanel::QueuePanel(RunFeed* feed, QWidget* parent)
    : QDialog(parent), m_workspace(feed->workspace())
{
    setObjectName("queuePanel");
    setWindowTitle(tr("Queue"));
    resize(820, 420);
    setLayout(makeColumn({{m_view, 1},
                          m_banner,
                          makeRow({m_first, m_earlier, m_later, m_remove, nullptr, m_pause})}));
    layout()->setContentsMargins(12, 12, 12, 12);
    m_table->setSortingEnabled(false);
    m_table->sortByColumn(-1, Qt::AscendingOrder);
    m_remove->setToolTip(tr("Stops the run. Resume queues it again"));
    m_pause->setToolTip(tr("Runs that have already started continue"));
    for (QPushButton* button : findChildren<QPushButton*>())
        button->setAutoDefault(false);
    m_banner->follow(m_work);

    connect(m_table, &ValueTable::rowSelected, this, &QueuePanel::enableButtons);
    connect(m_table, &ValueTable::activated, this, [this] {
        if (selected() != nullptr)
            emit runRequested(selected()->id);
    });
    connect(m_first, &QPushButton::clicked, this, [this] { moveSelected(1); });
    connect(m_earlier, &QPushButton::clicked, this,
            [this] { moveSelected(selected()->position - 1); });
    connect(m_later, &QPushButton::clicked, this,
            [this] { moveSelected(selected()->position + 1); });
    connect(m_remove, &QPushButton::clicked, this,
            [this, feed] { feed->requestStop(selected()->id, StopMode::WithCheckpoint); });
    connect(feed, &RunFeed::waitingStopsChanged, this, [this] {
        if (isVisible())
            act([](Workspace&) {});
    });
    connect(m_pause, &QPushButton::clicked, this, [this] {
        act([paused = !m_queue.isPaused](Workspace& open) { open.queue({.paused = paused}); });
    });
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (isVisible() && !m_work.isBusy())
            act([](Workspace&) {});
    });
    m_timer.start(m_workspace->host().empty() ? 1000 : 2500);
    showQueue({});
}

void QueuePanel::showEvent(QShowEvent* event)
{
    QDialog::showEvent(event);
    setFocus(); // else the first cell looks pressed
    act([](Workspace&) {});
}

const QueueView::Entry* QueuePanel::selected() const
{
    const auto row = m_table->selectedRow();
    return row && *row < m_queue.entries.size() ? &m_queue.entries[*row] : nullptr;
}

void QueuePanel::act(std::function<void(Workspace&)> action)
{
    m_work.append(
        [workspace = m_workspace, action = std::move(action)](const Progress&) {
            action(*workspace);
            return workspace->queue({});
        },
        [this](const QueueView& queue) { showQueue(queue); });
}

void QueuePanel::moveSelected(std::size_t position)
{
    act([id = selected()->id, position](Workspace& open) {
        open.queue({.movedRun = id, .position = position});
    });
}

void QueuePanel::showQueue(const QueueView& queue)
{
    const std::string chosen = selected() != nullptr ? selected()->id : "";
    m_queue = queue;
    CellRows rows;
    rows.reserve(queue.entries.size());
    for (const QueueView::Entry& entry : queue.entries) {
        const bool waits = entry.position > 0;
        rows.push_back({waits ? QString::number(entry.position) : QString(),
                        entry.name,
                        {translated(entry.status), waits ? Cell::Tone::Muted : Cell::Tone::Good}});
    }
    m_table->setRows({tr("Position"), tr("Run"), tr("Status")}, std::move(rows));
    const auto place = std::ranges::find(queue.entries, chosen, &QueueView::Entry::id);
    if (place == queue.entries.end())
        m_table->clearSelection();
    else if (selected() == nullptr || selected()->id != chosen)
        m_table->selectRow(static_cast<int>(place - queue.entries.begin()));

    m_pause->setText(queue.isPaused ? tr("Resume queue") : tr("Pause queue"));
    if (queue.entries.empty())
        m_view->showHint(queue.isPaused ? tr("The queue is paused") : tr("The queue is empty"),
                         tr("Runs wait here until their GPUs or cores are free."));
    else
        m_view->showContent();
    enableButtons();
}

void QueuePanel::enableButtons()
{
    const std::size_t position = selected() != nullptr ? selected()->position : 0;
    m_first->setEnabled(position > 1);
    m_earlier->setEnabled(position > 1);
    m_later->setEnabled(position > 0 && position < m_queue.entries.back().position);
    m_remove->setEnabled(position > 0);
}

} // namespace lathe

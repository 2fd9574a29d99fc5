#include "widgets/runs/runs_page.h"

#include "compare/run_fields.h"
#include "widgets/common/table_copy.h"
#include "widgets/runs/run_dialogs.h"
#include "widgets/workspaces/file_picker.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QMenu>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>
#include <functional>

namespace lathe {

RunsPage::RunsPage(const std::shared_ptr<Workspace>& workspace, RunFeed* feed)
    : m_feed(feed), m_table(new RunTable(feed->model())),
      m_filter(new RunFilterLine(m_table->shown(), "filter")),
      m_organiser(new RunOrganiser(workspace, feed)), m_runView(new RunView(feed)),
      m_selection(new ContentOrHint(m_runView, {m_compare}))
{
    addRunActions();
    m_runView->addToMenu(m_table->actions());
    QBoxLayout* heading = makeRow({makeLabel(tr("Runs"), "title"),
                                   {m_filter, 1},
                                   makeMenuButton(tr("Table actions"), makeTableMenu())},
                                  12);
    m_splitter->addWidget(makeFrame(makeColumn({heading, {m_table, 1}})));
    m_splitter->addWidget(m_selection);
    // Tabs that were never shown ask for more than they need, which would squeeze the runs' names.
    m_selection->setMinimumWidth(620);
    QPushButton* example = makeButton(tr("Try the example"), "tryExample", "primary");
    QPushButton* own = makeButton(tr("Use my own data"), "useOwnData");
    QPushButton* logs = makeButton(tr("Import logs…"), "importLogs");
    QPushButton* server = makeButton(tr("Connect to a server…"), "connectToServer");
    QLayout* halves = makeSplitPage(m_splitter, {500, 660}, "runs/splitter");
    m_page = new ContentOrHint(makeFrame(halves), {example, own, logs, server});
    server->setVisible(workspace->host().empty());
    m_page->showContent();
    setLayout(makeColumn({m_organiser, {m_page, 1}}));
    layout()->setContentsMargins(16, 12, 16, 10);

    connect(example, &QPushButton::clicked, this, &RunsPage::exampleRequested);
    connect(own, &QPushButton::clicked, this, [this] { emit newRunRequested(Job()); });
    connect(server, &QPushButton::clicked, this, &RunsPage::serverRequested);
    connect(logs, &QPushButton::clicked, this, &RunsPage::askToImport);
    connect(m_compare, &QPushButton::clicked, this, [this] {
        std::vector<RunSummary> runs = m_table->selectedRuns();
        std::ranges::stable_sort(runs, {}, &RunSummary::created);
        emit comparisonRequested(idsOf(runs));
    });
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RunsPage::showSelection, Qt::QueuedConnection);
    connect(m_filter->line(), &QLineEdit::textChanged, this, &RunsPage::takeRuns);
    connect(feed, &RunFeed::polled, this, &RunsPage::takeRuns);
    connect(m_organiser, &RunOrganiser::runWanted, this, &RunsPage::showRun);
    connect(m_runView, &RunView::launched, this, &RunsPage::showRun);
    connect(m_runView, &RunView::newRunRequested, this, &RunsPage::newRunRequested);
    connect(m_runView, &RunView::tokenizerRequested, this, &RunsPage::tokenizerRequested);
    connect(m_runView, &RunView::checkpointsRequested, this, &RunsPage::checkpointsRequested);
    connect(m_runView, &RunView::sweepRequested, this, [this](const std::string& sweep) {
        emit comparisonRequested(idsOf(sweepNamed(m_feed->runs(), sweep)));
    });
    new QShortcut(QKeySequence::Undo, this, [this] { m_organiser->undo(); });
    new QShortcut(QKeySequence::Find, this, [this] { m_filter->line()->setFocus(); });
    m_compare->hide();
    if (feed->isComplete())
        takeRuns();
}

QMenu* RunsPage::makeTableMenu()
{
    auto* menu = new QMenu(this);
    menu->addAction(tr("Columns…"), this, &RunsPage::askForColumns)->setObjectName("chooseColumns");
    menu->addAction(tr("Export as CSV…"), this, [this] {
        if (const QString file = askForFile(this, tr("Export table"), "csv"); !file.isEmpty())
            exportTable(file.toStdString());
    });
    menu->addActions(makeCopyActions(m_table));
    menu->addSeparator();
    menu->addAction(tr("Undo") + "\tCtrl+Z", m_organiser, &RunOrganiser::undo);
    menu->addAction(tr("Import logs…"), this, &RunsPage::askToImport);
    menu->addAction(tr("Show archived runs"), this,
                    [this] { m_filter->line()->setText("archived:yes"); });
    menu->addAction(tr("Restore from trash…"), m_organiser, &RunOrganiser::askToRestore);
    return menu;
}

void RunsPage::addRunActions()
{
    const auto add = [&](const QString& title, const QKeySequence& keys,
                         void (RunOrganiser::*act)(const std::vector<RunSummary>&)) {
        QAction* action = m_table->addAction(title, keys);
        action->setShortcutContext(Qt::WidgetShortcut);
        action->setAutoRepeat(false);
        // GCC 12's undefined-behaviour sanitizer miscompiles this call when it is written with ->*.
        connect(action, &QAction::triggered, this,
                [this, act] { std::invoke(act, m_organiser, m_table->selectedRuns()); });
    };
    add(tr("Name, tags and note…"), Qt::Key_F2, &RunOrganiser::editLabels);
    add(tr("Archive or unarchive"), Qt::CTRL | Qt::Key_E, &RunOrganiser::archive);
    add(tr("Move to trash"), QKeySequence::Delete, &RunOrganiser::moveToTrash);
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
}

void RunsPage::askToImport()
{
    const std::string folder =
        askForPath(this, m_feed->workspace(),
                   {PathRequest::Kind::Folder, tr("A folder with another tool's logs")});
    if (!folder.empty())
        import({folder});
}

void RunsPage::askForColumns()
{
    const std::span runs = m_feed->runs();
    QStringList offered = RunListModel::builtInColumns();
    for (const std::string& field : fieldNames(runs.last(std::min<std::size_t>(runs.size(), 2000))))
        offered << fromStd(field);
    if (const auto chosen =
            RunDialogs::askForChoices(this, tr("Columns"), offered, m_table->columns()))
        m_table->setColumns(*chosen);
}

void RunsPage::exportTable(const Path& file)
{
    std::vector<RunSummary> runs(m_table->shown()->rowCount());
    for (int row = 0; row < std::ssize(runs); ++row)
        runs[row] = m_table->shown()->runAt(row);
    std::vector<std::string> fields{"id"};
    for (const QString& column : m_table->columns()) {
        if (column != "id")
            fields.push_back(column.toStdString());
    }
    m_organiser->exportTable(runs, fields, file);
}

void RunsPage::showRun(const std::string& id)
{
    m_wanted = id;
    m_filter->line()->clear();
    m_feed->reload();
}

std::string RunsPage::shownRun() const
{
    const std::vector<RunSummary> runs = m_table->selectedRuns();
    return runs.empty() ? m_wanted : runs.front().id;
}

void RunsPage::showEvent(QShowEvent* event)
{
    showSelection();
    QWidget::showEvent(event);
}

void RunsPage::takeRuns()
{
    if (const RunSummary* wanted = m_feed->model()->find(m_wanted)) {
        m_wanted.clear();
        if (wanted->labels.archived)
            m_filter->line()->setText("archived:yes");
        m_table->selectRun(wanted->id);
    }
    if (!m_table->selectionModel()->hasSelection() &&
        (m_feed->isComplete() || m_table->shown()->rowCount() > 0))
        m_table->setCurrentIndex(m_table->shown()->index(0, RunListModel::Name));
    const QString host = fromStd(m_feed->workspace()->host());
    if (m_feed->runs().empty() && m_feed->isComplete())
        m_page->showHint(host.isEmpty() ? tr("No runs yet") : tr("No runs on %1 yet").arg(host),
                         tr("The example trains a small model to match business records, and takes "
                            "a few minutes. Or drop a data file, or a folder of another tool's "
                            "logs, on this window."));
    else
        m_page->showContent();
    showSelection();
}

void RunsPage::showSelection()
{
    const int count = m_table->selectedCount();
    m_compare->setVisible(count > 1);
    if (count > 1) {
        m_selection->showHint(
            tr("%n runs are selected", nullptr, count),
            tr("Right-click them to tag them, archive them or move them to the trash."));
    } else if (count == 1) {
        if (isVisible())
            m_runView->showRun(m_table->selectedRuns().front());
        m_selection->showContent();
    } else if (m_feed->isComplete()) {
        m_selection->showHint(tr("No run matches"),
                              tr("Change or clear the filter. archived:yes shows archived runs."));
    }
}

} // namespace lathe

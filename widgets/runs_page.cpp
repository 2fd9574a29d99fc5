#include "widgets/runs_page.h"

#include <QHeaderView>
#include <QSettings>
#include <QShortcut>

namespace lathe {

RunsPage::RunsPage(const std::shared_ptr<Workspace>& workspace)
    : m_workspace(workspace), m_runView(new RunView(workspace)),
      m_selection(new ContentOrHint(m_runView))
{
    m_filter->setPlaceholderText(tr("Filter by name, job or state"));
    m_filter->setAccessibleName(tr("Filter"));
    m_filter->setObjectName("filter");
    m_filter->setClearButtonEnabled(true);
    m_splitter->addWidget(makeFrame(
        makeColumn({makeRow({makeLabel(tr("Runs"), "title"), {m_filter, 1}}, 16), m_table})));
    m_splitter->addWidget(m_selection);
    m_splitter->setHandleWidth(16);
    m_splitter->setChildrenCollapsible(false);
    m_splitter->setStretchFactor(1, 1);
    m_splitter->setSizes({500, 660});
    const QSettings settings;
    m_splitter->restoreState(settings.value("runs/splitter").toByteArray());
    m_table->horizontalHeader()->restoreState(settings.value("runs/columns").toByteArray());

    QPushButton* example = makeButton(tr("Try the example"), "tryExample", "primary");
    QPushButton* own = makeButton(tr("Use my own data"), "useOwnData");
    m_page = new ContentOrHint(m_splitter, {example, own});
    m_page->showContent();
    setLayout(makeColumn({m_banner, {m_page, 1}}));
    layout()->setContentsMargins(16, 12, 16, 10);

    connect(example, &QPushButton::clicked, this, &RunsPage::exampleRequested);
    connect(own, &QPushButton::clicked, this, [this] { emit newRunRequested(Job()); });
    connect(m_filter, &QLineEdit::textChanged, m_table, &RunTable::setFilter);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &RunsPage::showSelection, Qt::QueuedConnection);
    connect(m_runView, &RunView::runChanged, this, &RunsPage::reload);
    connect(m_runView, &RunView::deleteRequested, this, &RunsPage::deleteSelected);
    connect(m_runView, &RunView::newRunRequested, this, &RunsPage::newRunRequested);
    connect(m_runView, &RunView::tokenizerRequested, this, &RunsPage::tokenizerRequested);
    connect(m_runView, &RunView::checkpointsRequested, this, &RunsPage::checkpointsRequested);
    m_banner->follow(m_listing);
    m_banner->follow(m_trash);
    new QShortcut(QKeySequence::Find, this, [this] { m_filter->setFocus(); });
    auto* deleteKey = new QShortcut(
        QKeySequence::Delete, m_table, [this] { deleteSelected(); }, Qt::WidgetShortcut);
    deleteKey->setAutoRepeat(false);
    connect(&m_timer, &QTimer::timeout, this, [this] {
        if (!m_listing.isBusy())
            reload();
    });
    m_timer.start(500);
    reload();
}

RunsPage::~RunsPage()
{
    QSettings settings;
    settings.setValue("runs/splitter", m_splitter->saveState());
    settings.setValue("runs/columns", m_table->horizontalHeader()->saveState());
}

void RunsPage::showRun(const std::string& id)
{
    m_wanted = id;
    m_filter->clear();
    reload();
}

void RunsPage::reload()
{
    m_listing.run([workspace = m_workspace](const Progress&) { return workspace->list(); },
                  [this](const std::vector<RunSummary>& runs) { takeRuns(runs); });
}

void RunsPage::takeRuns(const std::vector<RunSummary>& runs)
{
    m_table->setRuns(runs);
    if (!m_table->selectRun(std::exchange(m_wanted, {})) && m_table->selectedRun() == nullptr)
        m_table->selectRow(0);
    if (runs.empty())
        m_page->showHint(
            tr("No runs yet"),
            tr("The example teaches a small model to match business records, and "
               "takes a few minutes. Or drop a file of labelled pairs on this window."));
    else
        m_page->showContent();
    showSelection();
    emit listed(runs);
}

void RunsPage::showSelection()
{
    if (const RunSummary* run = m_table->selectedRun()) {
        m_runView->showRun(*run);
        m_selection->showContent();
    } else if (!m_filter->text().isEmpty()) {
        m_selection->showHint(tr("No run matches"), tr("Change or clear the filter."));
    }
}

void RunsPage::deleteSelected()
{
    const RunSummary* selected = m_table->selectedRun();
    if (selected == nullptr || m_trash.isBusy())
        return;
    m_trash.run(
        [workspace = m_workspace, run = *selected](const Progress&) {
            workspace->moveToTrash(run.id);
            return run;
        },
        [this](const RunSummary& run) {
            m_deleted.push_back(run);
            offerUndo();
            reload();
        });
}

void RunsPage::offerUndo()
{
    if (!m_deleted.empty())
        m_banner->say("note",
                      tr("Moved “%1” to the trash.").arg(fromStd(m_deleted.back().labels.name)),
                      tr("Undo"), [this] { restoreLast(); });
}

void RunsPage::restoreLast()
{
    m_trash.run(
        [workspace = m_workspace, id = m_deleted.back().id](const Progress&) {
            workspace->restoreFromTrash(id);
            return id;
        },
        [this](const std::string& restored) {
            showRun(restored);
            offerUndo();
        });
    m_deleted.pop_back();
}

} // namespace lathe

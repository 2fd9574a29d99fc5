#include "widgets/shell/main_window.h"

#include "jobs/examples.h"
#include "widgets/checkpoints/checkpoints_page.h"
#include "widgets/common/application.h"
#include "widgets/common/theme.h"
#include "widgets/compare/compare_page.h"
#include "widgets/new_run/new_run_page.h"
#include "widgets/runs/runs_page.h"
#include "widgets/shell/activity_button.h"
#include "widgets/shell/device_bar.h"
#include "widgets/shell/queue_panel.h"
#include "widgets/tokenizers/tokenizers_page.h"
#include "widgets/workspaces/connect_dialog.h"
#include "widgets/workspaces/link_banner.h"
#include "widgets/workspaces/opening_view.h"
#include "widgets/workspaces/prompt_dialog.h"
#include "widgets/workspaces/workspace_button.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMessageBox>
#include <QMimeData>
#include <QSettings>
#include <QStatusBar>

namespace lathe {
namespace {

std::vector<Path> droppedPaths(const QDropEvent* event)
{
    std::vector<Path> paths;
    for (const QUrl& url : event->mimeData()->urls()) {
        if (url.isLocalFile())
            paths.emplace_back(url.toLocalFile().toStdString());
    }
    return paths;
}

} // namespace

MainWindow::MainWindow(WorkspaceAddress address, const Path& programs)
    : m_workspaces(programs), m_address(std::move(address))
{
    setWindowIcon(iconNamed("lathe"));
    setAcceptDrops(true);
    connect(&m_pageButtons, &QButtonGroup::idClicked, this,
            [this](int page) { showPage(m_pages->widget(page)); });
    connect(&m_workspaces, &WorkspaceList::prompted, this,
            [this](const std::shared_ptr<PendingPrompt>& prompt) {
                (new PromptDialog(prompt, this))->show();
            });
    if (const auto* application = qobject_cast<Application*>(QCoreApplication::instance())) {
        // Queued, because the handler may have been painting, or building the window.
        connect(
            application, &Application::handlerFailed, this,
            [this](const QString& cause) {
                m_banner->say("error",
                              tr("That action failed, but your runs are safe. %1").arg(cause),
                              tr("Dismiss"));
            },
            Qt::QueuedConnection);
    }
    addShortcuts();
    if (!m_address.isRemote()) {
        try {
            m_workspaces.setCurrent(m_workspaces.openLocal(m_address.folder));
        } catch (const InputError&) {
            m_workspaces.setCurrent(nullptr); // the OpeningView tries again, and shows the error
        }
    }
    build();
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1280, 720);
}

MainWindow::~MainWindow()
{
    QSettings().setValue("geometry", saveGeometry());
    tearDown(); // before the workspaces that the pages use
}

void MainWindow::build()
{
    // Suspend the style sheet: with one set, Qt restyles a widget whenever an ancestor is
    // reparented, which would take most of the time of building the window.
    const QString styleSheet = qApp->styleSheet();
    qApp->setStyleSheet({});
    m_pages = new QStackedWidget;
    if (const WorkspaceList::Handle& current = m_workspaces.current())
        addPages(*current);
    else
        addOpeningView();
    m_banner = new Banner("windowBanner");
    m_banner->follow(m_opening);
    m_banner->follow(m_switching);
    QBoxLayout* content = makeColumn({new LinkBanner(&m_workspaces), m_banner, {m_pages, 1}}, 0);
    setCentralWidget(makeFrame(makeRow({makeRail(), {content, 1}}, 0)));
    fillStatusBar();
    setWindowTitle(tr("%1 – Lathe").arg(workspaceTitle(m_address)));
    qApp->setStyleSheet(styleSheet);
    if (m_runs != nullptr)
        showPage(m_runs);
}

void MainWindow::addPages(OpenWorkspace& current)
{
    m_address = current.address();
    const std::shared_ptr<Workspace>& workspace = current.workspace();
    m_pages->addWidget(m_runs = new RunsPage(workspace, current.feed()));
    m_pages->addWidget(m_newRun = new NewRunPage(workspace, m_address));
    m_pages->addWidget(m_compare = new ComparePage(&m_workspaces));
    m_pages->addWidget(m_tokenizers = new TokenizersPage(workspace));
    m_pages->addWidget(m_checkpoints = new CheckpointsPage(workspace, current.feed()));
    connectPages();
    if (const auto draft = m_drafts.find(m_address.text()); draft != m_drafts.end()) {
        m_newRun->openJob(draft->second.job, draft->second.base);
        if (draft->second.isTypingPath)
            m_newRun->editor().resumeTyping();
    }
}

void MainWindow::addOpeningView()
{
    auto* view = new OpeningView(&m_workspaces, m_address);
    m_pages->addWidget(view);
    connect(view, &OpeningView::opened, this, [this](const WorkspaceList::Handle& workspace) {
        if (!m_next)
            enter(workspace);
    });
    connect(
        view, &OpeningView::otherWorkspaceRequested, this,
        [this] { statusBar()->findChild<WorkspaceButton*>()->showMenu(); }, Qt::QueuedConnection);
}

void MainWindow::tearDown()
{
    if (m_newRun != nullptr && m_newRun->hasOpenedJob())
        m_drafts[m_address.text()] = {m_newRun->editor().job(), m_newRun->editor().base(),
                                      m_newRun->editor().isTypingPath()};
    m_opening.cancel();
    delete centralWidget();
    delete statusBar();
    setStatusBar(new QStatusBar);
    m_runs = nullptr;
    m_newRun = nullptr;
}

void MainWindow::switchLanguage(const QString& code)
{
    const bool hasPages = m_runs != nullptr;
    const int page = m_pages->currentIndex();
    const std::string run = hasPages ? m_runs->shownRun() : "";
    const auto compared = hasPages ? m_compare->picker()->picked() : std::vector<PickedRun>();
    tearDown();
    rememberLanguage(code);
    applyLanguage(code);
    build();
    if (!hasPages)
        return;
    if (!run.empty())
        m_runs->showRun(run);
    m_compare->picker()->setPicked(compared);
    showPage(m_pages->widget(page));
}

void MainWindow::switchTo(const WorkspaceAddress& address)
{
    if (address.isRemote() && !m_workspaces.find(address))
        return askForServer()->connectTo(address);
    m_workspaces.open(address, m_switching,
                      [this](const WorkspaceList::Handle& workspace) { enter(workspace); });
}

ConnectDialog* MainWindow::askForServer()
{
    auto* dialog = new ConnectDialog(&m_workspaces, this);
    connect(dialog, &ConnectDialog::connected, this, &MainWindow::enter);
    dialog->open();
    return dialog;
}

void MainWindow::askForFolder()
{
    if (const QString folder = QFileDialog::getExistingDirectory(this, tr("Open a workspace"));
        !folder.isEmpty())
        switchTo({.folder = folder.toStdString()});
}

void MainWindow::enter(const WorkspaceList::Handle& workspace)
{
    m_next = workspace;
    QTimer::singleShot(0, this, &MainWindow::enterWhenNoDialogIsOpen);
}

void MainWindow::enterWhenNoDialogIsOpen()
{
    // A dialog or a menu may belong to a page, and must not be deleted while it runs.
    if (QApplication::activeModalWidget() != nullptr ||
        QApplication::activePopupWidget() != nullptr)
        return QTimer::singleShot(50, this, &MainWindow::enterWhenNoDialogIsOpen);
    const WorkspaceList::Handle next = std::exchange(m_next, nullptr);
    if (!next || next == m_workspaces.current())
        return;
    auto requests = std::exchange(m_onceOpen, {});
    if (next->address() != m_address)
        requests.clear();
    tearDown();
    m_workspaces.setCurrent(next);
    build();
    for (const std::function<void()>& request : requests)
        request();
}

void MainWindow::fillStatusBar()
{
    auto* switcher = new WorkspaceButton(&m_workspaces, m_address);
    // Queued, because each may go on to delete the button's menu.
    connect(switcher, &WorkspaceButton::chosen, this, &MainWindow::switchTo, Qt::QueuedConnection);
    connect(switcher, &WorkspaceButton::serverRequested, this, &MainWindow::askForServer,
            Qt::QueuedConnection);
    connect(switcher, &WorkspaceButton::folderRequested, this, &MainWindow::askForFolder,
            Qt::QueuedConnection);
    // The status bar's own message would hide the workspace's name.
    auto* message = new ElidedLabel("muted");
    connect(statusBar(), &QStatusBar::messageChanged, message, &QLabel::setText);
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addPermanentWidget(switcher);
    statusBar()->addPermanentWidget(message, 1);
    const WorkspaceList::Handle& current = m_workspaces.current();
    if (!current)
        return;
    auto* activity = new ActivityButton(current->feed());
    auto* queue = new QueuePanel(current->feed(), centralWidget());
    statusBar()->addPermanentWidget(activity);
    statusBar()->addPermanentWidget(new DeviceBar(current.get()));
    connect(activity, &QPushButton::clicked, queue, [queue] {
        queue->show();
        queue->activateWindow();
    });
    connect(activity, &ActivityButton::runEnded, this,
            [this](const QString& text) { statusBar()->showMessage(text, 10'000); });
    connect(queue, &QueuePanel::runRequested, this, &MainWindow::showRun);
}

void MainWindow::connectPages()
{
    connect(m_runs, &RunsPage::serverRequested, this, &MainWindow::askForServer);
    connect(m_runs, &RunsPage::exampleRequested, this, [this] {
        m_newRun->openExample(examples().front().name);
        showPage(m_newRun);
    });
    const auto openJob = [this](const Job& job) {
        m_newRun->openJob(job);
        showPage(m_newRun);
    };
    connect(m_runs, &RunsPage::newRunRequested, this, openJob);
    connect(m_checkpoints, &CheckpointsPage::newRunRequested, this, openJob);
    const auto compare = [this](const std::vector<std::string>& ids) {
        m_compare->compare(ids);
        showPage(m_compare);
    };
    connect(m_runs, &RunsPage::comparisonRequested, this, compare);
    connect(m_newRun, &NewRunPage::swept, this, compare);
    connect(m_checkpoints, &CheckpointsPage::resumed, this, &MainWindow::showRun);
    connect(m_runs, &RunsPage::checkpointsRequested, this, [this](const std::string& id) {
        showPage(m_checkpoints);
        m_checkpoints->showRun(id);
    });
    connect(m_runs, &RunsPage::tokenizerRequested, this, [this](const TokenizerSource& source) {
        m_tokenizers->openTokenizer(source, NamedBy::Workspace);
        showPage(m_tokenizers);
    });
    connect(m_newRun, &NewRunPage::launched, this, &MainWindow::showRun);
}

void MainWindow::showPage(QWidget* page)
{
    m_pages->setCurrentWidget(page);
    m_pageButtons.button(m_pages->currentIndex())->setChecked(true);
    page->setFocus();
}

void MainWindow::showRun(const std::string& id)
{
    if (m_runs == nullptr)
        return m_onceOpen.push_back([this, id] { showRun(id); });
    m_runs->showRun(id);
    showPage(m_runs);
}

void MainWindow::openPaths(const std::vector<Path>& paths)
{
    if (m_runs == nullptr)
        return m_onceOpen.push_back([this, paths] { openPaths(paths); });
    using Page = DropTarget::Page;
    const QWidget* shown = m_pages->currentWidget();
    const Page page = shown == m_newRun        ? Page::NewRun
                      : shown == m_tokenizers  ? Page::Tokenizers
                      : shown == m_checkpoints ? Page::Checkpoints
                                               : Page::Runs;
    m_opening.run(
        [workspace = m_workspaces.current()->workspace(), paths, page](const Progress& progress) {
            return DropPlan::of(*workspace, paths, page, progress);
        },
        [this](const DropPlan& plan) {
            open(plan.target, plan.taken);
            offerToOpen(plan.left);
        });
}

void MainWindow::open(const DropTarget& target, const std::vector<Path>& paths)
{
    using Page = DropTarget::Page;
    const std::array<QWidget*, 4> pages{m_runs, m_newRun, m_tokenizers, m_checkpoints};
    showPage(pages.at(static_cast<std::size_t>(target.page)));
    if (target.page == Page::Runs)
        return m_runs->import(paths);
    if (target.page == Page::NewRun)
        return m_newRun->openPaths(paths);
    for (const Path& path : paths) {
        if (target.page == Page::Checkpoints)
            m_checkpoints->open(path);
        else if (target.isText)
            m_tokenizers->openTextFile(fromStd(path));
        else
            m_tokenizers->openTokenizer({path, path}, NamedBy::User);
    }
}

void MainWindow::offerToOpen(const std::vector<Path>& paths)
{
    if (paths.empty())
        return m_banner->hide();
    std::vector<Banner::Choice> choices{{tr("No"), [] {}}};
    for (const Path& path : paths) {
        std::vector<Path> first{path};
        std::ranges::remove_copy(paths, std::back_inserter(first), path);
        choices.push_back({fromStd(path.filename()), [this, first] { openPaths(first); }});
    }
    m_banner->ask(tr("These files could not be opened together with the rest. Open one now?"),
                  choices);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    const auto waitsToStop = [](const WorkspaceList::Handle& workspace) {
        return workspace->address().isRemote() && !workspace->feed()->waitingStops().empty();
    };
    if (std::ranges::any_of(m_workspaces.inUse(), waitsToStop))
        event->setAccepted(
            QMessageBox::warning(this, tr("A stop has not arrived"),
                                 tr("The server has not confirmed your stop. If you close the "
                                    "window now, the run may go on."),
                                 QMessageBox::Close | QMessageBox::Cancel,
                                 QMessageBox::Cancel) == QMessageBox::Close);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedPaths(event).empty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    if (const std::vector<Path> paths = droppedPaths(event); !paths.empty())
        openPaths(paths);
}

void applyRememberedTheme()
{
    const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value("dark", systemIsDark).toBool());
}

} // namespace lathe

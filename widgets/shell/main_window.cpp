#include "widgets/shell/main_window.h"

#include "jobs/examples.h"
#include "system/process.h"
#include "widgets/checkpoints/checkpoints_page.h"
#include "widgets/common/application.h"
#include "widgets/common/theme.h"
#include "widgets/compare/compare_page.h"
#include "widgets/new_run/new_run_page.h"
#include "widgets/runs/runs_page.h"
#include "widgets/shell/device_bar.h"
#include "widgets/tokenizers/tokenizers_page.h"

#include "widgets/shell/activity_button.h"
#include "widgets/shell/queue_panel.h"
#include <QActionGroup>
#include <QApplication>
#include <QDropEvent>
#include <QMenu>
#include <QMimeData>
#include <QSettings>
#include <QShortcut>
#include <QStatusBar>

namespace lathe {
namespace {

QToolButton* makeRailButton(const QString& text, const char* name, const QKeySequence& keys)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setObjectName(QString("rail.") + name);
    button->setIcon(iconNamed(name));
    button->setIconSize({22, 22});
    button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    button->setMinimumWidth(76);
    button->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    button->setShortcut(keys);
    button->setToolTip(keys.toString(QKeySequence::NativeText));
    return button;
}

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

MainWindow::MainWindow(std::shared_ptr<Workspace> workspace) : m_workspace(std::move(workspace))
{
    setWindowTitle("Lathe");
    setWindowIcon(iconNamed("lathe"));
    setAcceptDrops(true);
    connect(&m_pageButtons, &QButtonGroup::idClicked, this,
            [this](int page) { showPage(m_pages->widget(page)); });
    connect(&m_opening, &Background::failed, this, [this](const Failure& failure) {
        m_banner->say("error", failure.message, tr("Dismiss"));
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
    new QShortcut(Qt::CTRL | Qt::Key_Q, this, [this] { close(); });
    build();
    showPage(m_runs);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1280, 720);
}

MainWindow::~MainWindow()
{
    QSettings().setValue("geometry", saveGeometry());
}

void MainWindow::build()
{
    // Suspend the style sheet: with one set, Qt restyles a widget whenever an ancestor is
    // reparented, which would take most of the time of building the window.
    const QString styleSheet = qApp->styleSheet();
    qApp->setStyleSheet({});
    m_workspaces = new WorkspaceList(programsFolder());
    m_workspaces->setCurrent(m_workspaces->openLocal(m_workspace->location()));
    m_feed = m_workspaces->current()->feed();
    m_pages = new QStackedWidget;
    m_pages->addWidget(m_runs = new RunsPage(m_workspace, m_feed));
    m_pages->addWidget(m_newRun = new NewRunPage(m_workspace));
    m_pages->addWidget(m_compare = new ComparePage(m_workspace, m_feed, m_workspaces));
    m_pages->addWidget(m_tokenizers = new TokenizersPage(m_workspace));
    m_pages->addWidget(m_checkpoints = new CheckpointsPage(m_workspace, m_feed));
    m_banner = new Banner("windowBanner");
    setCentralWidget(
        makeFrame(makeRow({makeRail(), {makeColumn({m_banner, {m_pages, 1}}, 0), 1}}, 0)));
    fillStatusBar();
    m_workspaces->setParent(this); // last, so that it is destroyed after the pages that use it
    connectPages();
    qApp->setStyleSheet(styleSheet);
}

void MainWindow::switchLanguage(const QString& code)
{
    const int page = m_pages->currentIndex();
    const std::string run = m_runs->shownRun();
    const Job job = m_newRun->editor().job();
    const Path base = m_newRun->editor().base();
    const std::vector<std::string> compared = idsOf(m_compare->tickedRuns());
    delete centralWidget();
    delete statusBar();
    setStatusBar(new QStatusBar);
    delete m_workspaces;

    rememberLanguage(code);
    applyLanguage(code);
    build();
    if (!run.empty())
        m_runs->showRun(run);
    m_newRun->openJob(job, base);
    m_compare->compare(compared);
    showPage(m_pages->widget(page));
}

void MainWindow::fillStatusBar()
{
    auto* location = new ElidedLabel("muted");
    location->setText("   " + tr("Workspace: %1").arg(fromStd(m_workspace->location())));
    auto* activity = new ActivityButton(m_feed);
    auto* queue = new QueuePanel(m_workspace, centralWidget());
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(location, 1);
    statusBar()->addPermanentWidget(activity);
    statusBar()->addPermanentWidget(new DeviceBar(m_workspace));
    connect(activity, &QPushButton::clicked, queue, [queue] {
        queue->show();
        queue->activateWindow();
    });
    connect(activity, &ActivityButton::runEnded, this,
            [this](const QString& message) { statusBar()->showMessage(message, 10'000); });
    connect(queue, &QueuePanel::runRequested, this, &MainWindow::showRun);
}

void MainWindow::connectPages()
{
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
        m_tokenizers->openTokenizer(source);
        showPage(m_tokenizers);
    });
    connect(m_newRun, &NewRunPage::launched, this, &MainWindow::showRun);
}

QToolButton* MainWindow::makeLanguageButton()
{
    QToolButton* button = makeRailButton(tr("Language"), "language", Qt::CTRL | Qt::Key_L);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    auto* choices = new QActionGroup(button);
    for (const Language& language : languages()) {
        QAction* choice = choices->addAction(button->menu()->addAction(language.title));
        choice->setObjectName("language." + language.code);
        choice->setCheckable(true);
        choice->setChecked(language.code == rememberedLanguage());
        // Queued, because switching the language deletes this menu.
        connect(
            choice, &QAction::triggered, this,
            [this, code = language.code] { switchLanguage(code); }, Qt::QueuedConnection);
    }
    return button;
}

QWidget* MainWindow::makeRail()
{
    QToolButton* runs = makeRailButton(tr("Runs"), "runs", Qt::CTRL | Qt::Key_1);
    QToolButton* newRun = makeRailButton(tr("New run"), "new", Qt::CTRL | Qt::Key_N);
    QToolButton* compare = makeRailButton(tr("Compare"), "compare", Qt::CTRL | Qt::Key_2);
    QToolButton* tokenizers = makeRailButton(tr("Tokenizers"), "tokenizers", Qt::CTRL | Qt::Key_3);
    QToolButton* checkpoints =
        makeRailButton(tr("Checkpoints"), "checkpoints", Qt::CTRL | Qt::Key_4);
    for (QToolButton* button : {runs, newRun, compare, tokenizers, checkpoints}) {
        button->setCheckable(true);
        m_pageButtons.addButton(button, static_cast<int>(m_pageButtons.buttons().size()));
    }

    QToolButton* themeButton = makeRailButton(tr("Theme"), "theme", Qt::CTRL | Qt::Key_T);
    connect(themeButton, &QToolButton::clicked, this, [] {
        QSettings().setValue("dark", !theme().isDark);
        applyRememberedTheme();
    });
    QLabel* logo = makeLabel();
    logo->setPixmap(windowIcon().pixmap(QSize(30, 30), devicePixelRatio()));
    logo->setAlignment(Qt::AlignCenter);
    logo->setFixedHeight(44);
    QFrame* rail = makeFrame(makeColumn({logo, runs, newRun, compare, tokenizers, checkpoints,
                                         nullptr, makeLanguageButton(), themeButton},
                                        4),
                             "", 6);
    rail->setObjectName("rail");
    return rail;
}

void MainWindow::showPage(QWidget* page)
{
    m_pages->setCurrentWidget(page);
    m_pageButtons.button(m_pages->currentIndex())->setChecked(true);
    page->setFocus();
}

void MainWindow::showRun(const std::string& id)
{
    m_runs->showRun(id);
    showPage(m_runs);
}

void MainWindow::openPaths(const std::vector<Path>& paths)
{
    using Page = DropTarget::Page;
    const QWidget* shown = m_pages->currentWidget();
    const Page page = shown == m_newRun        ? Page::NewRun
                      : shown == m_tokenizers  ? Page::Tokenizers
                      : shown == m_checkpoints ? Page::Checkpoints
                                               : Page::Runs;
    m_opening.run([workspace = m_workspace, paths,
                   page](const Progress&) { return DropPlan::of(*workspace, paths, page); },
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
            m_tokenizers->openTokenizer({path, path});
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

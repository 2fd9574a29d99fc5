#include "widgets/main_window.h"

#include "jobs/examples.h"
#include "widgets/checkpoints_page.h"
#include "widgets/device_bar.h"
#include "widgets/new_run_page.h"
#include "widgets/runs_page.h"
#include "widgets/theme.h"
#include "widgets/tokenizers_page.h"

#include <QApplication>
#include <QDropEvent>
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
    button->setFixedWidth(76);
    button->setShortcut(keys);
    button->setToolTip(keys.toString(QKeySequence::NativeText));
    return button;
}

QString droppedPath(const QDropEvent* event)
{
    return event->mimeData()->urls().value(0).toLocalFile();
}

} // namespace

MainWindow::MainWindow(const std::shared_ptr<Workspace>& workspace)
    : m_runs(new RunsPage(workspace)), m_newRun(new NewRunPage(workspace)),
      m_tokenizers(new TokenizersPage(workspace)), m_checkpoints(new CheckpointsPage(workspace))
{
    setWindowTitle("Lathe");
    setWindowIcon(iconNamed("lathe"));
    setAcceptDrops(true);
    m_pages->addWidget(m_runs);
    m_pages->addWidget(m_newRun);
    m_pages->addWidget(m_tokenizers);
    m_pages->addWidget(m_checkpoints);
    setCentralWidget(makeFrame(makeRow({makeRail(), {m_pages, 1}}, 0)));

    auto* location = new ElidedLabel("muted");
    location->setText("   " + tr("Workspace: %1").arg(fromStd(workspace->location())));
    QLabel* activity = makeLabel({}, "muted");
    statusBar()->setSizeGripEnabled(false);
    statusBar()->addWidget(location, 1);
    statusBar()->addPermanentWidget(activity);
    statusBar()->addPermanentWidget(new DeviceBar(workspace));

    connect(m_runs, &RunsPage::listed, activity,
            [this, activity](const std::vector<RunSummary>& runs) {
                const auto count =
                    static_cast<int>(std::ranges::count_if(runs, isActive, &RunSummary::state));
                activity->setText(count == 0 ? tr("Nothing is running")
                                             : tr("%n running", nullptr, count));
                m_checkpoints->setRuns(runs);
            });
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
    new QShortcut(Qt::CTRL | Qt::Key_Q, this, [this] { close(); });

    showPage(m_runs);
    if (!restoreGeometry(QSettings().value("geometry").toByteArray()))
        resize(1280, 720);
}

MainWindow::~MainWindow()
{
    QSettings().setValue("geometry", saveGeometry());
}

QWidget* MainWindow::makeRail()
{
    QToolButton* runs = makeRailButton(tr("Runs"), "runs", Qt::CTRL | Qt::Key_1);
    QToolButton* newRun = makeRailButton(tr("New run"), "new", Qt::CTRL | Qt::Key_N);
    QToolButton* tokenizers = makeRailButton(tr("Tokenizers"), "tokenizers", Qt::CTRL | Qt::Key_2);
    QToolButton* checkpoints =
        makeRailButton(tr("Checkpoints"), "checkpoints", Qt::CTRL | Qt::Key_3);
    for (QToolButton* button : {runs, newRun, tokenizers, checkpoints}) {
        button->setCheckable(true);
        m_pageButtons.addButton(button, static_cast<int>(m_pageButtons.buttons().size()));
    }
    connect(&m_pageButtons, &QButtonGroup::idClicked, this,
            [this](int page) { showPage(m_pages->widget(page)); });
    QToolButton* themeButton = makeRailButton(tr("Theme"), "theme", Qt::CTRL | Qt::Key_T);
    connect(themeButton, &QToolButton::clicked, this, [] {
        QSettings().setValue("dark", !theme().isDark);
        applyRememberedTheme();
    });
    QLabel* logo = makeLabel();
    logo->setPixmap(windowIcon().pixmap(QSize(30, 30), devicePixelRatio()));
    logo->setAlignment(Qt::AlignCenter);
    logo->setFixedHeight(44);
    QFrame* rail = makeFrame(
        makeColumn({logo, runs, newRun, tokenizers, checkpoints, nullptr, themeButton}, 4), "", 6);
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

void MainWindow::openPath(const QString& path)
{
    const Path file = path.toStdString();
    const FolderKind kind = kindOfFolder(file);
    const bool isFolder = std::filesystem::is_directory(file);
    const bool atTokenizers = m_pages->currentWidget() == m_tokenizers;
    const bool startsNoRun =
        !isFolder || (kind == FolderKind::Tokenizer && m_pages->currentWidget() != m_newRun);
    const bool wantsModel = atTokenizers || m_pages->currentWidget() == m_newRun;
    const bool namedAsArtifact =
        isRemoteSource(file) ||
        (isFolder ? !wantsModel && kind == FolderKind::Other && isArtifact(file)
                  : TensorSet::isAt(file) || path.endsWith("_meta.yaml"));
    if (namedAsArtifact || (m_pages->currentWidget() == m_checkpoints && isArtifact(file))) {
        showPage(m_checkpoints);
        m_checkpoints->open(file);
    } else if (kind == FolderKind::TokenData ||
               (holdsTokenizer(file) && (atTokenizers || startsNoRun))) {
        m_tokenizers->openTokenizer({file, file});
        showPage(m_tokenizers);
    } else if (atTokenizers && !isFolder && file.extension() != ".yaml" &&
               file.extension() != ".yml") {
        m_tokenizers->openTextFile(path);
    } else {
        m_newRun->openPath(path);
        showPage(m_newRun);
    }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    if (!droppedPath(event).isEmpty())
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent* event)
{
    openPath(droppedPath(event));
}

void applyRememberedTheme()
{
    const bool systemIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value("dark", systemIsDark).toBool());
}

} // namespace lathe

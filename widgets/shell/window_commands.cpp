// The main window's rail, shortcuts and palette of commands.

#include "widgets/shell/main_window.h"

#include "jobs/examples.h"
#include "widgets/common/theme.h"
#include "widgets/new_run/new_run_page.h"
#include "widgets/shell/command_palette.h"
#include "widgets/shell/help_window.h"
#include "widgets/workspaces/file_picker.h"

#include <QActionGroup>
#include <QMenu>
#include <QSettings>
#include <QShortcut>
#include <QTimer>
#include <QToolButton>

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

} // namespace

void MainWindow::addShortcuts()
{
    new QShortcut(Qt::CTRL | Qt::Key_Q, this, [this] { close(); });
    new QShortcut(Qt::CTRL | Qt::Key_O, this, [this] { askToOpen(); });
    new QShortcut(Qt::CTRL | Qt::Key_K, this, [this] { showPalette(); });
    new QShortcut(Qt::CTRL | Qt::SHIFT | Qt::Key_K, this, [this] { askForServer(); });
}

void MainWindow::askToOpen()
{
    if (!m_workspaces.current())
        return;
    const std::vector<std::string> paths =
        askForPaths(this, m_workspaces.current()->workspace(),
                    {PathRequest::Kind::Files, tr("Open data, a job, a script or a tokenizer")});
    if (!paths.empty())
        openPaths({paths.begin(), paths.end()});
}

void MainWindow::showHelp()
{
    const std::array pages{"reference/window.md#runs", "reference/window.md#new-run",
                           "guides/compare-runs.md", "guides/explore-tokenizers.md",
                           "guides/checkpoints.md"};
    auto* help = findChild<HelpWindow*>();
    (help != nullptr ? help : new HelpWindow(this))
        ->showPage(QString("docs/") +
                   (m_runs == nullptr ? "guides/server.md" : pages.at(m_pages->currentIndex())));
}

void MainWindow::showPalette()
{
    std::vector<CommandPalette::Command> commands;
    for (QToolButton* button : findChild<QFrame*>("rail")->findChildren<QToolButton*>()) {
        if (button->isEnabled())
            commands.push_back({button->text(), button->toolTip(),
                                [button] { QTimer::singleShot(0, button, &QToolButton::click); }});
    }
    commands.insert(commands.end(),
                    {{tr("Open a file…"), "Ctrl+O", [this] { askToOpen(); }},
                     {tr("Connect to a server…"), "Ctrl+Shift+K", [this] { askForServer(); }},
                     {tr("Open a workspace"), {}, [this] { askForFolder(); }}});
    if (m_runs != nullptr) {
        // What the page itself offers just now, such as Stop or Launch.
        for (QPushButton* button : m_pages->currentWidget()->findChildren<QPushButton*>()) {
            if (button->isVisible() && button->isEnabled() && !button->text().isEmpty() &&
                !button->isCheckable())
                commands.push_back({button->text(),
                                    button->shortcut().toString(QKeySequence::NativeText),
                                    [button = QPointer(button)] {
                                        if (button)
                                            QTimer::singleShot(0, button, &QPushButton::click);
                                    }});
        }
        for (const JobType& type : jobTypes())
            commands.push_back({tr("New run: %1").arg(translated(type.title)), {}, [this, &type] {
                                    m_newRun->openJob(Job(type));
                                    showPage(m_newRun);
                                }});
        for (const Example& example : examples())
            commands.push_back(
                {tr("Example: %1").arg(translated(example.title)), {}, [this, name = example.name] {
                     m_newRun->openExample(name);
                     showPage(m_newRun);
                 }});
    }
    auto* palette = new CommandPalette(
        std::move(commands), m_runs != nullptr ? m_workspaces.current()->feed()->model() : nullptr,
        this);
    connect(palette, &CommandPalette::runChosen, this, &MainWindow::showRun);
    palette->open();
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
        button->setEnabled(m_runs != nullptr);
        m_pageButtons.addButton(button, static_cast<int>(m_pageButtons.buttons().size()));
    }

    QToolButton* themeButton = makeRailButton(tr("Theme"), "theme", Qt::CTRL | Qt::Key_T);
    connect(themeButton, &QToolButton::clicked, this, [] {
        QSettings().setValue("dark", !theme().isDark);
        applyRememberedTheme();
    });
    QToolButton* help = makeRailButton(tr("Help"), "help", Qt::Key_F1);
    connect(help, &QToolButton::clicked, this, &MainWindow::showHelp);
    QLabel* logo = makeLabel();
    logo->setPixmap(windowIcon().pixmap(QSize(30, 30), devicePixelRatio()));
    logo->setAlignment(Qt::AlignCenter);
    logo->setFixedHeight(44);
    QFrame* rail = makeFrame(makeColumn({logo, runs, newRun, compare, tokenizers, checkpoints,
                                         nullptr, makeLanguageButton(), themeButton, help},
                                        4),
                             "", 6);
    rail->setObjectName("rail");
    return rail;
}

} // namespace lathe

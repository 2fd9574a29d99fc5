#include "driver.h"

#include "options/job_paths.h"
#include "system/process.h"
#include "widgets/common/theme.h"
#include "widgets/new_run/job_editor.h"
#include "widgets/plot/plot.h"
#include "workspace/open_workspace.h"

#include <QAbstractItemModelTester>
#include <QComboBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QMenu>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QTabBar>
#include <QTabWidget>
#include <QTableView>
#include <QThreadPool>
#include <QTimer>

namespace lathe::test {

namespace {

Path productFolder()
{
    return siblingProgram("../../bin").lexically_normal();
}

QString shownText(const QWidget& window)
{
    QStringList texts;
    for (const QLabel* label : window.findChildren<QLabel*>()) {
        if (label->isVisible() && label->text().size() > 24) // shorter ones only name controls
            texts << label->text();
    }
    return texts.join('\n');
}

} // namespace

Path modelsFolder()
{
    return siblingProgram("..").lexically_normal() / "models";
}

QStringList& handlerFailures()
{
    static QStringList failures;
    return failures;
}

std::vector<double> plottedSteps(Driver& driver, const QString& metric)
{
    const PlotData& data = driver.find<Plot>(metric)->data();
    std::vector<double> steps;
    if (!data.curves.empty())
        std::ranges::transform(data.curves[0].x, std::back_inserter(steps),
                               [&](double x) { return data.curves[0].onAxis(x); });
    return steps;
}

int runSuite(QObject& suite)
{
    const QStringList only = qEnvironmentVariable("LATHE_TEST_ONLY").split(' ', Qt::SkipEmptyParts);
    // Qt's handler of crashes can hang, and from the second suite on it repeats without end.
    return QTest::qExec(&suite, QStringList{"widgets_test", "-silent", "-nocrashhandler"} + only);
}

Driver::Driver(bool onServer)
    : m_address{.folder = m_scratch / "workspace"}, m_workspaceFiles(m_scratch.path())
{
    if (onServer) {
        const std::string name = m_scratch.path().filename();
        m_address = WorkspaceAddress::parse(environmentVariable("LATHE_TEST_SERVER") + "/" + name +
                                            "/workspace");
        m_workspaceFiles = Path(environmentVariable("LATHE_TEST_SERVER_HOME")) / name;
        createFolders(m_workspaceFiles);
        permissions(m_workspaceFiles, std::filesystem::perms::all);
        m_workspace = connectToServer(m_address, productFolder(), {}, {}).workspace;
    } else {
        m_workspace = openWorkspace(m_address.folder, productFolder());
    }
    reopen();
}

Driver::~Driver()
{
    m_window.reset();
    QSettings().remove("workspaces");
    QThreadPool::globalInstance()->waitForDone();
    for (const RunSummary& run : m_workspace->list()) {
        m_workspace->requestStop(run.id, StopMode::Kill);
        std::ignore = QTest::qWaitFor([&] { return !isActive(m_workspace->summary(run.id).state); },
                                      patience);
    }
}

void Driver::openWindow(const WorkspaceAddress& address)
{
    m_window.reset();
    m_window = std::make_unique<MainWindow>(address, productFolder());
    m_window->show();
    m_window->activateWindow();
    std::ignore = QTest::qWaitForWindowActive(m_window.get());
}

void Driver::reopen()
{
    openWindow(m_window ? WorkspaceList::remembered().at(0) : m_address);
    find<QAbstractButton>("rail.runs");
    for (QAbstractItemModel* model : m_window->findChildren<QAbstractItemModel*>()) {
        if (qobject_cast<QTableView*>(model->parent()) ||
            model->inherits("lathe::PagedTableModel") || model->inherits("lathe::RunListModel") ||
            model->inherits("lathe::TickedRuns"))
            new QAbstractItemModelTester(model, model);
    }
}

Job Driver::tinyJob(const std::string& yaml)
{
    return Job::parse("job: cross-encoder\n"
                      "data: {train: train.csv, validation: validation.csv, test: test.csv}\n"
                      "model: {source: bert}\n"
                      "training: {batch_size: 16, learning_rate: 0.003}\n"
                      "compute: {threads: 1, device: cpu, precision: fp32}\n" +
                          yaml,
                      "test", modelsFolder());
}

RunSummary Driver::runToEnd(const Job& job)
{
    RunSummary run = m_workspace->launch(job, {}, {});
    std::ignore = QTest::qWaitFor(
        [&] { return !isActive((run = m_workspace->summary(run.id)).state); }, patience);
    return run;
}

QWidget* Driver::waitFor(const QString& name, const QMetaObject& type)
{
    QWidget* found = nullptr;
    const auto usable = [&] {
        for (QWidget* widget : m_window->findChildren<QWidget*>(name)) {
            if (type.cast(widget) != nullptr && widget->isVisible() && widget->isEnabled())
                found = widget;
        }
        return found != nullptr;
    };
    if (!QTest::qWaitFor(usable, patience))
        qFatal("No usable widget is called %s. The window says: %s", qPrintable(name),
               qPrintable(shownText(*m_window)));
    return found;
}

void Driver::click(const QString& button)
{
    auto* found = find<QAbstractButton>(button);
    // A check box takes clicks only on its box and its text.
    QTest::mouseClick(found, Qt::LeftButton, {}, {8, found->height() / 2});
}

void Driver::type(const QString& line, const QString& text)
{
    auto* edit = find<QLineEdit>(line);
    QTest::keyClick(edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(edit, Qt::Key_Backspace);
    QTest::keyClicks(edit, text);
}

void Driver::finishTyping()
{
    m_window->findChild<JobEditor*>()->finishTyping();
}

void Driver::choose(const QString& box, int index)
{
    auto* combo = find<QComboBox>(box);
    QTest::keyClick(combo, Qt::Key_Space);
    combo->view()->setCurrentIndex(combo->model()->index(index, 0));
    QTest::keyClick(combo->view(), Qt::Key_Return);
}

void Driver::openTab(const QString& tabs, int index)
{
    QTabBar* bar = find<QTabWidget>(tabs)->tabBar();
    QTest::mouseClick(bar, Qt::LeftButton, {}, bar->tabRect(index).center());
}

void Driver::pickFile(const Path& file, const std::function<void()>& open)
{
    QTimer dialogWatch;
    QObject::connect(&dialogWatch, &QTimer::timeout, [&] {
        if (auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget())) {
            dialog->findChild<QLineEdit*>("fileNameEdit")->setText(fromStd(file));
            static_cast<QDialog*>(dialog)->accept();
        }
    });
    dialogWatch.start(20);
    open();
    QTRY_VERIFY(pathExists(file));
}

void Driver::pickFromMenu(const QString& button, const QString& part)
{
    QMenu* menu = find<QPushButton>(button)->menu();
    menu->popup({});
    const QList<QAction*> actions = menu->actions();
    const auto found = std::ranges::find_if(
        actions, [&](const QAction* action) { return action->text().contains(part); });
    QVERIFY(found != actions.end());
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    // Without a window manager, nothing makes the window active again after a dialog or a menu.
    m_window->activateWindow();
    QTRY_VERIFY(QApplication::activeWindow() == m_window.get() &&
                !QApplication::activePopupWidget());
    QTest::keyClick(m_window->focusWidget() != nullptr ? m_window->focusWidget() : m_window.get(),
                    key, modifiers);
}

void Driver::photograph(const QString& name)
{
    const QString folder = qEnvironmentVariable("LATHE_SCREENSHOTS");
    for (const bool dark : folder.isEmpty() ? std::vector<bool>() : std::vector{true, false}) {
        applyTheme(dark);
        QTest::qWait(700);
        QWidget* front = qobject_cast<QDialog*>(QApplication::activeWindow());
        front = front != nullptr && front->isVisible() ? front : m_window.get();
        front->grab().save(folder + "/" + name + (dark ? "-dark.png" : "-light.png"));
    }
}

QString Driver::bannerText(const QString& banner)
{
    return static_cast<Banner*>(find<QFrame>(banner))->text();
}

void Driver::answer(const QString& choice)
{
    QAbstractButton* found = nullptr;
    const auto offered = [&] {
        for (QAbstractButton* button : m_window->findChildren<QAbstractButton*>("choice"))
            found = button->isVisible() && button->text() == choice ? button : found;
        return found != nullptr;
    };
    if (!QTest::qWaitFor(offered, patience))
        qFatal("No question has the choice %s. The window says: %s", qPrintable(choice),
               qPrintable(shownText(*m_window)));
    QTest::mouseClick(found, Qt::LeftButton);
}

void Driver::drop(const std::vector<Path>& files)
{
    if (isOnServer() && files.at(0).native().starts_with(m_workspaceFiles.native())) {
        std::vector<Path> marked(files.size());
        std::ranges::transform(files, marked.begin(), markedRemote);
        return m_window->openPaths(marked);
    }
    QList<QUrl> urls;
    for (const Path& file : files)
        urls << QUrl::fromLocalFile(file.c_str());
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent dropped({300, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(m_window.get(), &enter);
    QCoreApplication::sendEvent(m_window.get(), &dropped);
}

} // namespace lathe::test

#pragma once

#include "support/scratch.h"
#include "widgets/shell/main_window.h"

#include <QAbstractButton>
#include <QLabel>
#include <QTableView>
#include <QTest>

// Qt's waits give up after five seconds, which a busy machine can need for a step that works.
#undef QTRY_VERIFY
#undef QTRY_COMPARE
#define QTRY_VERIFY(condition) QTRY_VERIFY_WITH_TIMEOUT(condition, lathe::test::patience)
#define QTRY_COMPARE(got, wanted) QTRY_COMPARE_WITH_TIMEOUT(got, wanted, lathe::test::patience)

namespace lathe::test {

/// The timeout for waits, in milliseconds. Only a failing test waits that long.
inline constexpr int patience = 60'000 * LATHE_SLOWDOWN;

/// The folder of the tiny models and their data.
Path modelsFolder();

/// The messages of the exceptions that handlers have thrown. Any that is left fails the suite.
QStringList& handlerFailures();

inline QString shownAt(const QTableView* table, int row, int column)
{
    return table->model()->index(row, column).data().toString();
}

inline std::vector<double> listOf(const IndexedValues& values)
{
    return {values.begin(), values.end()};
}

/// Whether the tests have a server: `python -m peers.sshd` gives them one.
inline bool hasTestServer()
{
    return qEnvironmentVariableIsSet("LATHE_TEST_SERVER");
}

/// A window on a new workspace, with a tester on each of its models.
class Driver {
public:
    explicit Driver(bool onServer = hasTestServer());
    ~Driver();

    /// A connection of the test's own to the workspace that the window was opened on.
    Workspace& workspace() { return *m_workspace; }
    MainWindow& window() { return *m_window; }
    const Scratch& scratch() const { return m_scratch; }
    const WorkspaceAddress& address() const { return m_address; }
    bool isOnServer() const { return m_address.isRemote(); }
    /// A folder on the workspace's machine, which both the test and the workspace can write. drop()
    /// opens a path in it as remote:PATH.
    const Path& workspaceFiles() const { return m_workspaceFiles; }

    /// Closes the window, opens another on the workspace that it showed, and waits for its pages.
    void reopen();
    /// Opens another window, and waits for nothing.
    void openWindow(const WorkspaceAddress& address);

    /// A job that trains the tiny BERT. `yaml` adds more keys.
    static Job tinyJob(const std::string& yaml = {});
    RunSummary runToEnd(const Job& job);

    /// Waits until such a widget can be seen and used.
    template <typename Widget>
    Widget* find(const QString& name)
    {
        return static_cast<Widget*>(waitFor(name, Widget::staticMetaObject));
    }
    QString textOf(const QString& label) { return find<QLabel>(label)->text(); }
    void click(const QString& button);
    void type(const QString& line, const QString& text);
    /// Lets a job on a server be checked, after a path has been typed into it.
    void finishTyping();
    void choose(const QString& box, int index);
    void openTab(const QString& tabs, int index);
    void drop(const Path& file) { drop(std::vector{file}); }
    void drop(const std::vector<Path>& files);
    void drop(std::initializer_list<Path> files) { drop(std::vector(files)); }
    /// Does `open`, gives the file dialog that name, and waits until the file exists.
    void pickFile(const Path& file, const std::function<void()>& open);
    /// Opens a button's menu, and picks the action whose text has that part.
    void pickFromMenu(const QString& button, const QString& part);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// With LATHE_SCREENSHOTS set to a folder, saves the window there in both themes.
    void photograph(const QString& name);
    QString bannerText(const QString& banner);
    /// Waits for a question that has this choice, and clicks it.
    void answer(const QString& choice);

private:
    QWidget* waitFor(const QString& name, const QMetaObject& type);

    Scratch m_scratch;
    WorkspaceAddress m_address;
    Path m_workspaceFiles;
    std::shared_ptr<Workspace> m_workspace;
    std::unique_ptr<MainWindow> m_window;
};

/// The x values of the first curve in a metric's plot.
std::vector<double> plottedSteps(Driver& driver, const QString& metric);

/// Runs the tests of one class, or those that LATHE_TEST_ONLY lists, and prints only failures.
int runSuite(QObject& suite);

int runPlotTests();
int runNewRunTests();
int runRunsPageTests();
int runClassifierTests();
int runTokenizersTests();
int runMergesTests();
int runMatchTests();
int runCheckpointsTests();
int runCompareTests();
int runAcrossWorkspacesTests();
int runQueueTests();
int runScriptsTests();
int runTasksTests();
int runAnswersTests();
int runHabitsTests();
int runLanguageTests();
int runFaultsTests();
int runQuestionsTests();
int runRandomUseTests();
int runWorkspacesTests();
int runServerTests();

} // namespace lathe::test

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

/// A window on a new workspace, with a tester on each of its models. With LATHE_TEST_SERIALIZING
/// set, every call to the workspace is turned into bytes and back.
class Driver {
public:
    Driver();
    ~Driver();

    Workspace& workspace() { return *m_workspace; }
    MainWindow& window() { return *m_window; }
    const Scratch& scratch() const { return m_scratch; }
    /// Closes the window, and opens another on the same workspace.
    void reopen();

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
    void choose(const QString& box, int index);
    void openTab(const QString& tabs, int index);
    void drop(const Path& file) { drop(std::vector{file}); }
    void drop(const std::vector<Path>& files);
    void drop(std::initializer_list<Path> files) { drop(std::vector(files)); }
    QString bannerText(const QString& banner);
    /// Waits for a question that has this choice, and clicks it.
    void answer(const QString& choice);

private:
    QWidget* waitFor(const QString& name, const QMetaObject& type);

    Scratch m_scratch;
    std::shared_ptr<Workspace> m_workspace;
    std::unique_ptr<MainWindow> m_window;
};

/// Runs the tests of one class, or those that LATHE_TEST_ONLY lists, and prints only failures.
int runSuite(QObject& suite);

int runPlotTests();
int runNewRunTests();
int runRunsPageTests();
int runClassifierTests();
int runTokenizersTests();
int runMergesTests();
int runCheckpointsTests();
int runCompareTests();
int runQueueTests();
int runLanguageTests();
int runFaultsTests();
int runQuestionsTests();
int runRandomUseTests();

} // namespace lathe::test

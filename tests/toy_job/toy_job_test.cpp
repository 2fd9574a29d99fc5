#include "support/scratch.h"
#include "system/process.h"
#include "widgets/shell/main_window.h"
#include "workspace/open_workspace.h"

#include <QAbstractButton>
#include <QLineEdit>
#include <QProcess>
#include <QTest>
#include <QThreadPool>

namespace lathe::test {

/// This program and the `lathe` beside it are built with one more folder, toy/, and one more line
/// in core/jobs/job_types.cpp. Nothing else knows of the toy job.
class ToyJobTest : public QObject {
    Q_OBJECT

    QString lathe(const QStringList& arguments)
    {
        QProcess process;
        process.start(fromStd(siblingProgram("lathe")),
                      QStringList{"--workspace", fromStd(m_scratch / "cli")} + arguments);
        process.waitForFinished(-1);
        return process.readAllStandardOutput() + process.readAllStandardError();
    }

    Scratch m_scratch;

private slots:
    void initTestCase() { qputenv("XDG_CONFIG_HOME", m_scratch.path().c_str()); }

    void isOnTheOptionsPage()
    {
        const QString page = lathe({"options"});
        QVERIFY(page.contains("## toy\n\nCounts the letters of a repeated word."));
        QVERIFY(page.contains("| `data.repeats` | 2 | a whole number from 1 to 9 |"));
    }

    void isCheckedAndRunByTheCommandLine()
    {
        const QString job = fromStd(m_scratch.write("job.yaml", "{job: toy, data: {word: lathe}}"));
        QVERIFY(lathe({"run", job, "--set", "data.repeats=10"}).contains("from 1 to 9"));
        QVERIFY(
            lathe({"run", job, "--set", "data.repeats=3", "--json"}).contains("\"letters\": 15"));
    }

    void isLaunchedFromTheForm()
    {
        const auto workspace = openWorkspace(m_scratch / "window", programsFolder());
        MainWindow window({.folder = workspace->location()}, programsFolder());
        window.show();
        const auto button = [&](const char* name) {
            return window.findChild<QAbstractButton*>(name);
        };
        QTest::mouseClick(button("rail.new"), Qt::LeftButton);
        QCOMPARE(button("toy")->text(), "Repeat a word");
        QTest::mouseClick(button("toy"), Qt::LeftButton);
        QTest::keyClicks(window.findChild<QLineEdit*>("data.word"), "chisel");
        QTRY_VERIFY_WITH_TIMEOUT(button("launch")->isEnabled(), 60'000);
        QTest::mouseClick(button("launch"), Qt::LeftButton);
        QTRY_VERIFY_WITH_TIMEOUT(
            !workspace->list().empty() && !isActive(workspace->list()[0].state), 60'000);
        QCOMPARE(workspace->list()[0].result.value("letters", 0), 12);
        QTRY_COMPARE_WITH_TIMEOUT(window.findChild<QLabel*>("runName")->text(), "chisel", 60'000);
    }

    void cleanup() { QThreadPool::globalInstance()->waitForDone(); }
};

} // namespace lathe::test

QTEST_MAIN(lathe::test::ToyJobTest)

#include "toy_job_test.moc"

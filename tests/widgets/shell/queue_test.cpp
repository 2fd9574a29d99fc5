#include "driver.h"

#include <QApplication>
#include <QDialog>
#include <QPlainTextEdit>
#include <QStatusBar>
#include <QTimer>

namespace lathe::test {

class QueueTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedScriptIsSweptAndItsRunsOpenInCompare()
    {
        Driver driver;
        const Path seen = driver.workspaceFiles() / "seen";
        driver.drop(driver.scratch().write("note.sh", "echo \"$1\" >> " + seen.string() + "\n"));
        QCOMPARE(driver.find<QLineEdit>("command")->text(), "bash ./note.sh");
        driver.type("command", "bash note.sh 'is {size}'");
        driver.find<QPlainTextEdit>("parameters")->setPlainText("size: 1");
        QString problem;
        auto* sweep = driver.find<QAbstractButton>("sweep");
        QTimer::singleShot(0, this, [&] {
            driver.type("sweepValues0", "1,1");
            problem = driver.textOf("sweepProblem");
            driver.type("sweepValues0", "1.50,2,3");
            driver.click("accept");
        });
        QTest::mouseClick(sweep, Qt::LeftButton);
        QVERIFY(problem.contains("parameters.size has '1' twice"));

        driver.openTab("compareTabs", 2);
        const auto* options = driver.find<QTableView>("comparedOptions");
        QTRY_COMPARE(options->model()->columnCount(), 4);
        QCOMPARE(shownAt(options, 0, 0), "parameters.size");
        QTRY_COMPARE(driver.window().statusBar()->currentMessage(), "“note size=3” has finished.");
        QCOMPARE(readFile(seen), "is 1.50\nis 2\nis 3\n");
    }

    void theQueueIsPausedAndReordered()
    {
        Driver driver;
        driver.click("activity");
        driver.click("queuePause");
        QTRY_VERIFY(driver.workspace().queue({}).isPaused);
        for (const std::string name : {"a", "b", "<c>"})
            driver.workspace().launch(
                Job::parse("{job: command, command: 'false', directory: ., name: " + name + "}",
                           "job", driver.scratch().path()),
                {}, {});
        QTRY_VERIFY(driver.find<QAbstractButton>("activity")->text().endsWith("3 queued"));

        auto* table = driver.find<QTableView>("queue");
        QTRY_COMPARE(table->model()->rowCount(), 3);
        table->selectRow(2);
        driver.click("queueFirst");
        QTRY_COMPARE(shownAt(table, 0, 1), "<c>");
        driver.click("queueLater");
        QTRY_COMPARE(shownAt(table, 1, 1), "<c>");
        table->selectRow(2);
        driver.click("queueRemove");
        QTRY_COMPARE(table->model()->rowCount(), 2);

        driver.click("queuePause");
        QTRY_VERIFY(driver.workspace().queue({}).entries.empty());
        QTRY_VERIFY(
            driver.window().statusBar()->currentMessage().contains("has failed. The program left"));
        QVERIFY(findRun(driver.workspace().list(), "b").state == RunState::Stopped);
    }
};

int runQueueTests()
{
    QueueTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "queue_test.moc"

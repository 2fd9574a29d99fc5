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
        driver.drop(driver.scratch().write("note.sh", "echo \"$1\" >> seen\n"));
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
        QTRY_COMPARE_WITH_TIMEOUT(options->model()->columnCount(), 4, patience);
        QCOMPARE(shownAt(options, 0, 0), "parameters.size");
        QTRY_COMPARE_WITH_TIMEOUT(driver.window().statusBar()->currentMessage(),
                                  "“note size=3” has finished.", patience);
        QCOMPARE(readFile(driver.scratch().path() / "seen"), "is 1.50\nis 2\nis 3\n");
    }

    void theQueueIsPausedAndReordered()
    {
        Driver driver;
        driver.click("activity");
        driver.click("queuePause");
        QTRY_VERIFY_WITH_TIMEOUT(driver.workspace().queue({}).isPaused, patience);
        for (const std::string name : {"a", "b", "<c>"})
            driver.workspace().launch(
                Job::parse("{job: command, command: 'false', name: " + name + "}", "job", "."), {},
                {});
        QTRY_VERIFY_WITH_TIMEOUT(
            driver.find<QAbstractButton>("activity")->text().endsWith("3 queued"), patience);

        auto* table = driver.find<QTableView>("queue");
        QTRY_COMPARE_WITH_TIMEOUT(table->model()->rowCount(), 3, patience);
        table->selectRow(2);
        driver.click("queueFirst");
        QTRY_COMPARE_WITH_TIMEOUT(shownAt(table, 0, 1), "<c>", patience);
        driver.click("queueLater");
        QTRY_COMPARE_WITH_TIMEOUT(shownAt(table, 1, 1), "<c>", patience);
        table->selectRow(2);
        driver.click("queueRemove");
        QTRY_COMPARE_WITH_TIMEOUT(table->model()->rowCount(), 2, patience);

        driver.click("queuePause");
        QTRY_VERIFY_WITH_TIMEOUT(driver.workspace().queue({}).entries.empty(), patience);
        QTRY_VERIFY_WITH_TIMEOUT(
            driver.window().statusBar()->currentMessage().contains("has failed. The program left"),
            patience);
        QVERIFY(findRun(driver.workspace().list(), "b").state == RunState::Stopped);
    }
};

int runQueueTests()
{
    QueueTest test;
    return QTest::qExec(&test);
}

} // namespace lathe::test

#include "queue_test.moc"

#include "driver.h"

#include "logs/event_writer.h"
#include "widgets/compare/compare_page.h"
#include "widgets/runs/runs_page.h"

#include <QListWidget>
#include <QPlainTextEdit>
#include <QSettings>

namespace lathe::test {
namespace {

/// Logs a run as another tool would. The loss is `level` at step 1, and falls from there.
EventWriter loggedRun(const Path& folder, const std::string& parameters, double level)
{
    createFolders(folder);
    replaceFile(folder / "hparams.yaml", parameters);
    EventWriter writer(folder, 0);
    for (int step = 1; step <= 4; ++step)
        writer.add(step, {{"val_loss", level / step}});
    return writer;
}

void clickRow(QAbstractItemView* view, int row, Qt::KeyboardModifiers keys = {})
{
    QTest::mouseClick(view->viewport(), Qt::LeftButton, keys,
                      view->visualRect(view->model()->index(row, 1)).center());
}

} // namespace

class CompareTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().remove("runs"); }

    void droppedLogsAreFollowedGroupedAndCompared()
    {
        Driver driver;
        const Path logs = driver.workspaceFiles() / "logs";
        loggedRun(logs / "a1", "{lr: 0.1, seed: 1}", 4);
        loggedRun(logs / "a2", "{lr: 0.1, seed: 2}", 8);
        driver.drop(logs);
        const auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(table->model()->rowCount(), 2);
        EventWriter live = loggedRun(logs / "b", "{lr: 0.001, seed: 1}", 20);
        QTRY_COMPARE(table->model()->rowCount(), 3);

        driver.click("rail.compare");
        driver.click("pickAll");
        const auto* plot = driver.find<Plot>("val_loss");
        QTRY_COMPARE(plot->data().curves.size(), 2U);
        const Curve band = plot->data().curves[0];
        QCOMPARE(band.name, "logs/a1, mean of 2");
        QCOMPARE((std::vector{band.least[0], band.y[0], band.most[0]}),
                 (std::vector<double>{4, 6, 8}));
        live.add(5, {{"val_loss", 30}});
        QTRY_COMPARE(plot->data().curves[1].y.back(), 30.0);
        driver.click("groupSeeds");
        QTRY_COMPARE(plot->data().curves.size(), 3U);
        QWidget* canvas = plot->findChild<QWidget*>("canvas");
        QTest::mouseMove(canvas, canvas->rect().center());
        QVERIFY(driver.textOf("pointedValues").contains("logs/a2"));

        driver.openTab("compareTabs", 1);
        const auto* metrics = driver.find<QTableView>("comparedMetrics");
        QCOMPARE(metrics->model()->columnCount(), 3);
        driver.click("seedStatistics");
        QCOMPARE(shownAt(metrics, 0, 0) + "|" + shownAt(metrics, 0, 3) + "|" +
                     shownAt(metrics, 1, 3),
                 "val_loss, best|5 at step 4|30");
        QVERIFY(shownAt(metrics, 0, 1).endsWith("★"));
        driver.openTab("compareTabs", 2);
        QCOMPARE(shownAt(driver.find<QTableView>("comparedOptions"), 0, 3), "0.001");
        driver.openTab("compareTabs", 3);
        auto* parallel = driver.find<ParallelView>("parallel");
        const QPoint low = parallel->pointOf(2, 0).toPoint();
        QTest::mousePress(parallel, Qt::LeftButton, {}, low + QPoint(0, 9));
        QTest::mouseMove(parallel, low - QPoint(0, 30));
        QTest::mouseRelease(parallel, Qt::LeftButton, {}, low - QPoint(0, 30));
        QCOMPARE(parallel->keptRuns(), (std::vector{false, false, true}));
        driver.openTab("compareTabs", 4);
        clickRow(driver.find<QListView>("pickedRuns"), 0);
        QVERIFY(driver.textOf("verdictWords").contains("was imported"));
    }

    void aVerdictLeadsToWhatTruncationCut()
    {
        Driver driver;
        Job job = Driver::tinyJob("name: long\n");
        driver.runToEnd(job);
        job.set("name", "short", {});
        job.set("model.max_length", 8, {});
        driver.runToEnd(job);
        auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(shownAt(table, 0, 0) + shownAt(table, 1, 0), "finishedfinished");
        clickRow(table, 0);
        clickRow(table, 1, Qt::ControlModifier);
        driver.click("compareSelected");
        driver.openTab("compareTabs", 4);
        QVERIFY(driver.textOf("verdictWords").contains("than “long”"));
        QVERIFY(driver.textOf("verdictEvidence").startsWith("On 50 test rows, f1 goes from"));
        const auto* cut = driver.find<ChipView>("secondTokens");
        QCOMPARE(std::ranges::count(cut->marks(), true), 5);
        QVERIFY(driver.find<ChipView>("firstTokens")->marks().empty());
        QVERIFY(driver.textOf("secondCaption").contains("tokens truncated"));
        driver.click("swapRuns");
        QTRY_VERIFY(driver.textOf("verdictWords").contains("than “short”"));
        driver.window().findChild<ComparePage*>()->exportReport(driver.scratch() / "report.html");
        QTRY_VERIFY(std::filesystem::exists(driver.scratch() / "report.html"));
    }

    void runsAreLabelledFilteredArchivedAndExported()
    {
        Driver driver;
        loggedRun(driver.scratch() / "logs/a", "lr: 0.1", 4);
        loggedRun(driver.scratch() / "logs/b", "lr: 0.5", 8);
        driver.drop(driver.scratch() / "logs");
        auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(driver.textOf("runName"), "logs/a");
        QTimer::singleShot(0, [&] {
            driver.type("labelName", "=first");
            driver.type("labelTags", "baseline, <i>");
            driver.find<QPlainTextEdit>("labelNote")->setPlainText("why");
            driver.click("accept");
        });
        table->actions().at(0)->trigger();
        QTRY_COMPARE(driver.textOf("runName"), "=first");
        driver.type("filter", "tag:<i> lr<0.3");
        QCOMPARE(table->model()->rowCount(), 1);
        driver.type("filter", "lrr>0");
        QVERIFY(driver.textOf("filterProblem").contains("Did you mean lr?"));
        driver.type("filter", "");

        QTimer::singleShot(0, [&] {
            driver.find<QListWidget>("choices")
                ->findItems("lr", Qt::MatchExactly)
                .at(0)
                ->setCheckState(Qt::Checked);
            driver.click("accept");
        });
        driver.window().findChild<QAction*>("chooseColumns")->trigger();
        table->sortByColumn(6, Qt::DescendingOrder);
        driver.reopen();
        table = driver.find<QTableView>("runs");
        QTRY_COMPARE(shownAt(table, 0, 6) + " " + shownAt(table, 1, 6), "0.5 0.1");
        const Path file = driver.scratch() / "table.csv";
        driver.window().findChild<RunsPage*>()->exportTable(file);
        QTRY_VERIFY(std::filesystem::exists(file));
        QVERIFY(readFile(file).starts_with("id,state,name,job,step,best,started,lr\n"));
        QVERIFY(readFile(file).find(",imported,'=first,tensorboard,4,1,") != std::string::npos);

        table->selectAll();
        table->actions().at(1)->trigger();
        QTRY_COMPARE(table->model()->rowCount(), 0);
        driver.click("bannerButton");
        QTRY_COMPARE(table->model()->rowCount(), 2);
    }
};

int runCompareTests()
{
    CompareTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "compare_test.moc"

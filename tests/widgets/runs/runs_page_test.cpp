#include "driver.h"

#include "widgets/common/notices.h"
#include "widgets/common/theme.h"
#include "widgets/plot/plot.h"

#include <QLineEdit>
#include <QSlider>

namespace lathe::test {

class RunsPageTest : public QObject {
    Q_OBJECT

private slots:
    void launchesWatchesStopsAndResumesTheExample()
    {
        Driver driver;
        driver.click("tryExample");
        driver.find<QAbstractButton>("launch");
        driver.type("model.source", (modelsFolder() / "bert").c_str());
        driver.type("training.epochs", "10000");
        driver.click("launch");
        QTRY_VERIFY(!plottedSteps(driver, "validation/f1").empty());
        const std::size_t seen = plottedSteps(driver, "train/loss").size();
        QTRY_VERIFY(plottedSteps(driver, "train/loss").size() > seen);

        driver.reopen();
        driver.click("stop");
        driver.find<QAbstractButton>("resume");
        const RunSummary stopped = driver.workspace().list().at(0);
        QCOMPARE(stopped.state, RunState::Stopped);
        QTRY_COMPARE(std::ssize(plottedSteps(driver, "train/loss")), stopped.progress.step);

        driver.click("resume");
        QTRY_VERIFY(std::ssize(plottedSteps(driver, "train/loss")) > stopped.progress.step);
        const std::vector<double> steps = plottedSteps(driver, "train/loss");
        QCOMPARE(steps.back(), static_cast<double>(steps.size()));
        const PlotMark mark = driver.find<Plot>("train/loss")->data().marks.back();
        QCOMPARE(mark.kind, PlotMark::Kind::Resume);
        QCOMPARE(mark.x, static_cast<double>(stopped.progress.step));
        driver.choose("xAxis", 1);
        QCOMPARE(plottedSteps(driver, "train/loss").at(2), 48);
    }

    void showsTheResultsOptionsLogAndATrial()
    {
        Driver driver;
        const RunSummary run = driver.runToEnd(Driver::tinyJob());
        const Json& metrics = run.result.at("test");
        const QString f1 = QString::number(metrics.at("f1").get<double>(), 'f', 3);
        driver.openTab("runTabs", 1);
        QCOMPARE(driver.textOf("f1"), f1);
        const QAbstractItemModel* wrong = driver.find<QTableView>("wrongRows")->model();
        QTRY_COMPARE(wrong->rowCount(), qRound(50 * (1 - metrics.at("accuracy").get<double>())));
        const QString left = wrong->index(0, 3).data().toString();
        const QString right = wrong->index(0, 4).data().toString();
        const double score = wrong->index(0, 2).data().toDouble();
        QTest::keyClick(driver.find<QSlider>("threshold"), Qt::Key_End);
        QVERIFY(driver.textOf("f1") != f1);
        driver.click("resetThreshold");
        QCOMPARE(driver.textOf("f1"), f1);

        driver.openTab("runTabs", 2);
        QVERIFY(driver.find<QPlainTextEdit>("options")->toPlainText().contains("batch_size: 16"));
        driver.openTab("runTabs", 3);
        QTRY_VERIFY(
            driver.find<QPlainTextEdit>("log")->toPlainText().endsWith("finished at step 40."));
        driver.openTab("runTabs", 4);
        driver.type("try0.0", left);
        driver.type("try1.0", right);
        QTRY_VERIFY(std::abs(driver.textOf("verdict").section(": ", 1).toDouble() - score) < 0.02);
    }

    void aFailedRunShowsItsCauseAndResumes()
    {
        Driver driver;
        const RunSummary run = driver.workspace().launch(Driver::tinyJob(), {.stopAt = 3}, {});
        driver.find<QAbstractButton>("resume");
        replaceFile(run.folder / "predictions", "a file where a folder must go");
        driver.click("resume");
        QTRY_VERIFY(driver.bannerText("cause").contains("predictions"));
        std::filesystem::remove(run.folder / "predictions");
        driver.click("resume");
        QTRY_VERIFY(driver.textOf("runStatus").contains("finished"));
    }

    void filtersSortsDeletesAndUndoes()
    {
        Driver driver;
        for (const char* name : {"'<b>x</b>'", "other"})
            driver.runToEnd(Driver::tinyJob(std::string("training.max_steps: 1\nname: ") + name));
        auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(table->model()->rowCount(), 2);
        QCOMPARE(table->model()->index(0, 1).data(), "other");
        table->sortByColumn(1, Qt::AscendingOrder);
        QVERIFY(table->model()->index(0, 1).data(Qt::ToolTipRole).toString().contains("&lt;b&gt;"));
        driver.type("filter", "<B>");
        QCOMPARE(table->model()->rowCount(), 1);
        QTRY_COMPARE(driver.textOf("runName"), "<b>x</b>");
        QCOMPARE(driver.find<QLabel>("runName")->textFormat(), Qt::PlainText);

        table->setFocus();
        QTest::keyClick(table, Qt::Key_Delete);
        QTRY_COMPARE(table->model()->rowCount(), 0);
        QCOMPARE(driver.workspace().list().size(), 1U);
        driver.click("bannerButton");
        QTRY_COMPARE(table->model()->rowCount(), 2);
        QTRY_COMPARE(driver.textOf("runName"), "<b>x</b>");
    }

    void undoBringsBackEveryDeletedRun()
    {
        Driver driver;
        for (int run = 0; run < 2; ++run)
            driver.runToEnd(Driver::tinyJob("training.max_steps: 1"));
        auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(table->model()->rowCount(), 2);
        for (const int left : {1, 0}) {
            table->setFocus();
            QTest::keyClick(table, Qt::Key_Delete);
            QTRY_COMPARE(table->model()->rowCount(), left);
        }
        for (const int back : {1, 2}) {
            driver.click("bannerButton");
            QTRY_COMPARE(table->model()->rowCount(), back);
        }
    }

    void aNewRunFromAnOldOneTakesOnlyWhatWasGiven()
    {
        Driver driver;
        Job job = Driver::tinyJob("training.max_steps: 1");
        job.apply("training.learning_rate=", ".");
        driver.runToEnd(job);
        QTRY_VERIFY(driver.textOf("runStatus").contains("finished"));
        for (QAction* action : driver.window().findChildren<QAction*>()) {
            if (action->text() == "New run with these options")
                action->trigger();
        }
        QCOMPARE(driver.find<QLineEdit>("training.batch_size")->text(), "16");
        QCOMPARE(driver.find<QLineEdit>("training.learning_rate")->text(), "");
    }

    void fitsASmallScreenInBothThemes()
    {
        Driver driver;
        driver.runToEnd(Driver::tinyJob("name: " + std::string(300, 'w')));
        for (int tab = 0; tab < 5; ++tab) {
            const bool dark = theme().isDark;
            driver.openTab("runTabs", tab);
            driver.click("rail.theme");
            QCOMPARE(theme().isDark, !dark);
            QTest::qWait(100);
            QCOMPARE(driver.window().grab().toImage().pixelColor(96, 4), theme().window);
            const QSize needed = driver.window().minimumSizeHint();
            QVERIFY(needed.width() <= 1280 && needed.height() <= 680);
        }
    }
};

int runRunsPageTests()
{
    RunsPageTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "runs_page_test.moc"

#include "driver.h"

#include "compare/curve_swatches.h"
#include "widgets/common/theme.h"
#include "widgets/compare/compare_page.h"
#include "widgets/new_run/job_editor.h"
#include "widgets/plot/plot.h"

#include <QInputDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QScrollBar>
#include <QSettings>
#include <QTextBrowser>
#include <QTimer>

#include <set>

namespace lathe::test {

class HabitsTest : public QObject {
    Q_OBJECT

    /// Imports that many logs of 300 points, and returns their runs' ids.
    static std::vector<std::string> importCurves(Driver& driver, int count)
    {
        for (int run = 0; run < count; ++run) {
            std::string csv = "step,loss\n";
            for (int step = 0; step < 300; ++step)
                csv += std::to_string(step) + "," +
                       std::to_string(run / 10.0 + 30.0 / (step + 20)) + "\n";
            const Path folder = driver.workspaceFiles() / "logs" / ("run" + std::to_string(run));
            createFolders(folder);
            replaceFile(folder / "metrics.csv", csv);
        }
        return driver.workspace().import(driver.workspaceFiles() / "logs", {});
    }

private slots:
    void undoTakesBackTrashArchiveTagsAndNamesInTurn()
    {
        Driver driver;
        const std::string id = importCurves(driver, 1).at(0);
        driver.workspace().label(id, {.name = "old", .addedTags = {"kept", "dropped"}});
        auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(shownAt(table, 0, RunListModel::Name), "old");
        QVERIFY(table->columnWidth(RunListModel::Name) > 100);
        table->setFocus();
        QTimer::singleShot(0, this, [&] {
            driver.type("labelName", "new");
            driver.type("labelTags", "kept, added");
            driver.click("accept");
        });
        QTest::keyClick(table, Qt::Key_F2);
        QTRY_COMPARE(shownAt(table, 0, RunListModel::Name), "new");
        driver.press(Qt::Key_E, Qt::ControlModifier);
        QTRY_COMPARE(table->model()->rowCount(), 0);
        driver.type("filter", "archived:any");
        QTRY_VERIFY(table->selectionModel()->hasSelection());
        table->setFocus();
        driver.press(Qt::Key_Delete);
        QTRY_VERIFY(driver.bannerText("runsBanner").startsWith("Moved"));
        QTRY_COMPARE(table->model()->rowCount(), 0);

        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(table->model()->rowCount(), 1);
        table->setFocus();
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_VERIFY(!driver.workspace().summary(id).labels.archived);
        QCOMPARE(driver.workspace().summary(id).labels.name, "new");
        driver.press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(driver.workspace().summary(id).labels.name, "old");
        QCOMPARE(driver.workspace().summary(id).labels.tags,
                 (std::vector<std::string>{"kept", "dropped"}));
    }

    void thePaletteFindsRunsOfOneNameAndCommands()
    {
        Driver driver;
        const std::vector<std::string> ids = importCurves(driver, 3);
        const auto* table = driver.find<QTableView>("runs");
        for (const std::size_t run : {0, 1})
            driver.workspace().label(ids[run], {.name = "twin"});
        const auto isListed = [&](const std::string& name) {
            return !table->model()
                        ->match(table->model()->index(0, RunListModel::Name), Qt::DisplayRole,
                                fromStd(name), 1, Qt::MatchExactly)
                        .isEmpty();
        };
        QTRY_VERIFY(isListed("twin #" + ids[0].substr(0, 4)) &&
                    isListed("twin #" + ids[1].substr(0, 4)));

        driver.press(Qt::Key_K, Qt::ControlModifier);
        driver.find<QLineEdit>("paletteText");
        driver.photograph("palette");
        driver.type("paletteText", "TWIN");
        QCOMPARE(driver.find<QListWidget>("paletteMatches")->count(), 2);
        QTest::keyClick(driver.find<QLineEdit>("paletteText"), Qt::Key_Down);
        const QString second =
            driver.find<QListWidget>("paletteMatches")->item(1)->text().sliced(6, 4);
        QTest::keyClick(driver.find<QLineEdit>("paletteText"), Qt::Key_Return);
        QTRY_VERIFY(driver.textOf("runStatus").startsWith(second));

        driver.workspace().setTrashed({ids[1]}, true);
        QTRY_VERIFY(isListed("twin"));
        driver.press(Qt::Key_K, Qt::ControlModifier);
        driver.type("paletteText", "new texts");
        QTest::keyClick(driver.find<QLineEdit>("paletteText"), Qt::Key_Return);
        QVERIFY(driver.find<QAbstractButton>("text-classifier")->isChecked());
    }

    void helpOpensAtThePageAndFollowsLinks()
    {
        Driver driver;
        driver.click("rail.compare");
        driver.press(Qt::Key_F1);
        auto* manual = driver.find<QTextBrowser>("manual");
        QVERIFY(manual->toPlainText().startsWith("Compare runs"));
        driver.photograph("help");
        emit manual->anchorClicked(QUrl("../reference/window.md#shortcuts"));
        QVERIFY(manual->toPlainText().startsWith("The window") &&
                manual->verticalScrollBar()->value() > 500);
        driver.click("helpBack");
        QVERIFY(manual->toPlainText().startsWith("Compare runs"));
    }

    void anOpenedJobIsADraftThatSurvivesARestartWithoutItsSecrets()
    {
        Driver driver(false);
        const Path file = driver.scratch().write(
            "job.yaml", "job: command\ncommand: echo {size} {token}\nparameters: {size: 1.10, "
                        "token: hunter2-and-more}\n");
        driver.pickFile(file, [&] {
            driver.press(Qt::Key_O, Qt::ControlModifier);
            driver.find<QLineEdit>("command");
            driver.type("name", "007");
        });
        Json values = driver.window().findChild<JobEditor*>()->job().givenValues();
        driver.reopen();
        driver.reopen();
        driver.click("rail.new");
        values["parameters"]["token"] = "***";
        QCOMPARE(fromStd(driver.window().findChild<JobEditor*>()->job().givenValues().dump()),
                 fromStd(values.dump()));
        QSettings settings;
        settings.sync();
        QVERIFY(!QString::fromStdString(readFile(settings.fileName().toStdString()))
                     .contains("hunter2"));
    }

    void twentyCurvesDifferAndTheirComparisonIsSavedAndExported()
    {
        Driver driver;
        const std::vector<std::string> ids = importCurves(driver, 20);
        driver.click("rail.compare");
        driver.window().findChild<ComparePage*>()->compare(ids);
        QTRY_COMPARE(driver.find<Plot>("loss")->data().curves.size(), 20U);
        driver.photograph("twenty");
        QTimer::singleShot(0, this, [] {
            QTRY_VERIFY(qobject_cast<QInputDialog*>(QApplication::activeModalWidget()) != nullptr);
            auto* dialog = qobject_cast<QInputDialog*>(QApplication::activeModalWidget());
            dialog->setTextValue("all/of it");
            dialog->accept();
        });
        driver.pickFromMenu("savedComparisons", "Save this");

        driver.workspace().setTrashed({ids[0]}, true);
        driver.reopen();
        QTRY_COMPARE(driver.find<QTableView>("runs")->model()->rowCount(), 19);
        driver.click("rail.compare");
        driver.pickFromMenu("savedComparisons", "all/of it");
        QVERIFY(driver.bannerText("compareBanner").endsWith("deleted: 1."));
        QTRY_COMPARE(driver.find<Plot>("loss")->data().curves.size(), 19U);
        auto* plot = driver.find<Plot>("loss");
        std::set<std::pair<QRgb, int>> looks;
        plot->exportTo(fromStd(driver.scratch() / "loss.svg"));
        const QString svg = fromStd(readFile(driver.scratch() / "loss.svg"));
        for (const Curve& curve : plot->data().curves) {
            looks.emplace(curve.colour.rgb(), curve.dash % curveStyles);
            QVERIFY(svg.contains(">" + curve.name + "<"));
        }
        QCOMPARE(looks.size(), 19U);
        QVERIFY(svg.contains(">loss<") && svg.contains(">step<") && !svg.contains("<image"));
        if (qEnvironmentVariableIsSet("LATHE_SCREENSHOTS")) {
            for (const char* name : {"/exported-plot.png", "/exported-plot.pdf"})
                plot->exportTo(qEnvironmentVariable("LATHE_SCREENSHOTS") + name);
        }
    }
};

int runHabitsTests()
{
    HabitsTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "habits_test.moc"

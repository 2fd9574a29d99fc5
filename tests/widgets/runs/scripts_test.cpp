#include "driver.h"

#include "base/strings.h"
#include "widgets/compare/compare_page.h"
#include "widgets/plot/media_card.h"

#include <QApplication>
#include <QMenu>
#include <QTimer>

#include <numeric>

namespace lathe::test {

/// Logs two steps for TensorBoard, in its usual place, and then waits for the file `END`.
constexpr const char* mediaScript = R"(import os, time, numpy
from torch.utils.tensorboard import SummaryWriter
level = 10
with SummaryWriter() as writer:
    for step in [1, 2]:
        writer.add_scalar("loss", 1 / step, step)
        writer.add_image("sample", numpy.full((3, 4, 6), level * step, "uint8"), step)
        writer.add_text("words", f"<b>{level * step}</b>", step)
        writer.add_histogram("weights", numpy.arange(level), step)
    writer.flush()
    while not os.path.exists("END"):
        time.sleep(0.05)
)";

class ScriptsTest : public QObject {
    Q_OBJECT

    static int greyOf(Driver& driver, const QString& card)
    {
        const std::vector<QImage>& images = driver.find<MediaCard>(card)->images();
        return images.empty() ? -1 : images.front().pixelColor(0, 0).red();
    }

    static QString pythonEnvironment()
    {
        return qEnvironmentVariable("LATHE_TEST_SERVER_PYTHON",
                                    fromStd(Path(LATHE_PYTHON).parent_path().parent_path()));
    }

private slots:
    void lightningAndTrainerScriptsHaveLiveCurves()
    {
        const std::string peers = readFile(modelsFolder() / "../../../tests/peers/trackers.py");
        for (const auto& [name, words, steps] :
             {std::tuple("LIGHTNING", "1 csv", 5U), {"TRAINER", "1 none", 6U}}) {
            const std::size_t start = peers.find('\n', peers.find(std::string(name) + " = "));
            const std::string code = peers.substr(start, peers.find("\"\"\"", start) - start);
            Driver driver;
            driver.drop(driver.scratch().write("project/train.py",
                                               code + "import time; time.sleep(600)\n"));
            driver.type("environment", pythonEnvironment());
            driver.type("command", QString("python train.py ") + words);
            driver.click("launch");
            QTRY_COMPARE(plottedSteps(driver, "loss").size(), steps);
            QVERIFY(driver.workspace().list().at(0).state == RunState::Running);
        }
    }

    void aScriptShowsItsCurvesMediaLoadAndCodeBesideAnother()
    {
        Driver driver;
        const Path end = driver.workspaceFiles() / "end";
        const std::string code = replaced(mediaScript, "END", end.native());
        driver.drop(driver.scratch().write("project/train.py", code));
        driver.type("environment", pythonEnvironment());
        driver.click("launch");
        QTRY_COMPARE(plottedSteps(driver, "loss"), (std::vector<double>{1, 2}));
        const RunSummary first = driver.workspace().list().at(0);
        QVERIFY(first.state == RunState::Running);

        driver.openTab("runTabs", 6);
        QTRY_COMPARE(greyOf(driver, "mediaCard0"), 20);
        driver.click("previousMedia");
        QTRY_COMPARE(greyOf(driver, "mediaCard0"), 10);
        driver.choose("mediaTag", 1);
        QTRY_COMPARE(driver.find<QPlainTextEdit>("mediaText")->toPlainText(), "<b>10</b>");
        driver.choose("mediaTag", 2);
        const std::vector<double> bars =
            listOf(driver.find<Plot>("mediaHistogram")->data().curves.at(0).y);
        QCOMPARE(std::accumulate(bars.begin(), bars.end(), 0.0), 10.0);
        driver.openTab("runTabs", 7);
        QTRY_VERIFY(driver.find<Plot>("system/memory")->data().curves.at(0).y.back() > 50);
        driver.photograph("system");
        driver.openTab("runTabs", 8);
        QVERIFY(driver.textOf("provenance").contains("./train.py"));
        driver.type("packageFilter", "tensorboard");
        QCOMPARE(shownAt(driver.find<QTableView>("packages"), 0, 0), "tensorboard");

        driver.photograph("code");
        replaceFile(end, "");
        driver.drop(
            driver.scratch().write("project/train.py", replaced(code, "level = 10", "level = 30")));
        driver.click("launch");
        QTRY_COMPARE(driver.workspace().list().size(), 2U);
        const std::string second = driver.workspace().list().at(0).id;
        driver.find<QTabWidget>("runTabs");
        driver.click("rail.compare");
        driver.window().findChild<ComparePage*>()->compare({first.id, second});
        QTRY_VERIFY(driver.find<QTabWidget>("compareTabs")->isTabVisible(6));
        driver.openTab("compareTabs", 6);
        QTRY_COMPARE(greyOf(driver, "mediaCard1"), 60);
        QCOMPARE(greyOf(driver, "mediaCard0"), 20);
        driver.photograph("media");
        driver.openTab("compareTabs", 7);
        QVERIFY(driver.find<QPlainTextEdit>("codeDiff")
                    ->toPlainText()
                    .contains("\n-level = 10\n+level = 30\n"));
    }

    void theFormOffersTheProjectsEnvironments()
    {
        Driver driver;
        const Path project = driver.workspaceFiles() / "project";
        for (const char* name : {".venv", "a&b"}) {
            createFolders(project / name / "bin");
            replaceFile(project / name / "bin/python", "");
        }
        replaceFile(project / "train.py", "");
        driver.drop(project / "train.py");
        driver.click("chooseEnvironment");
        QTRY_VERIFY(QApplication::activePopupWidget() != nullptr);
        auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
        QTest::mouseClick(menu, Qt::LeftButton, {},
                          menu->actionGeometry(menu->actions().at(1)).center());
        QCOMPARE(driver.find<QLineEdit>("environment")->text(), fromStd(project / "a&b"));
    }

    void aHalvedSweepShowsWhichOptionMattered()
    {
        Driver driver;
        driver.drop(driver.scratch().write("project/train.sh",
                                           "printf 'step,val_acc\\n1,%s\\n' $1 > metrics.csv\n"));
        driver.type("command", "bash train.sh {size} {spare}");
        driver.find<QPlainTextEdit>("parameters")->setPlainText("size: 1\nspare: 1");
        auto* sweep = driver.find<QAbstractButton>("sweep");
        QTimer::singleShot(0, this, [&] {
            driver.type("sweepValues0", "1,2");
            driver.type("sweepValues1", "1,2,3");
            QTest::keyClick(driver.find<QAbstractButton>("sweepHalving"), Qt::Key_Space);
            driver.click("accept");
        });
        QTest::mouseClick(sweep, Qt::LeftButton);
        QTRY_VERIFY(driver.find<QTabWidget>("compareTabs")->isTabVisible(5));
        QTRY_VERIFY(driver.workspace().queue({}).entries.empty());
        driver.openTab("compareTabs", 5);
        const auto* table = driver.find<QTableView>("importance");
        QTRY_COMPARE(shownAt(table, 0, 1), "100%");
        QCOMPARE(shownAt(table, 0, 0), "parameters.size");
        QCOMPARE(shownAt(table, 0, 2), "2");
        driver.photograph("importance");
        QVERIFY(pathExists(RunFolder(driver.workspace().list().at(0).folder).halvingFile()));
    }
};

int runScriptsTests()
{
    ScriptsTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "scripts_test.moc"

#include "driver.h"
#include "jobs/cross_encoder/pair_predictions.h"

#include <QLineEdit>
#include <QSlider>

namespace lathe::test {
namespace {

std::string churnRows(int first, int count)
{
    std::string csv = "Churn,usage,age,region\n";
    for (int i = first; i < first + count; ++i)
        csv += (i % 3 == 0 ? "yes," : "no,") + std::to_string(i * 37 % 101) + "," +
               std::to_string(20 + i * 7 % 50) + (i % 2 == 0 ? ",north\n" : ",south\n");
    return csv;
}

std::string fileIn(Driver& driver, const char* key)
{
    return Path(driver.find<QLineEdit>(key)->text().toStdString()).filename();
}

bool canLaunch(Driver& driver)
{
    return driver.window().findChild<QAbstractButton*>("launch")->isEnabled();
}

} // namespace

class QuestionsTest : public QObject {
    Q_OBJECT

private slots:
    void aQuestionIsOneClick()
    {
        Driver driver;
        driver.drop(driver.scratch().write("customers.csv", churnRows(0, 90)));
        QTRY_VERIFY(driver.bannerText("checkBanner").contains("data.label"));
        QVERIFY(!canLaunch(driver));
        driver.answer("Churn");
        driver.find<QAbstractButton>("launch");
        QCOMPARE(driver.find<QLineEdit>("data.label")->text(), "Churn");
    }

    void anEncodingIsAskedForAndThePreviewFollows()
    {
        Driver driver;
        std::string csv = "size,kind,label\n";
        for (int i = 0; i < 40; ++i)
            csv += std::to_string(i * 7 % 41) + (i % 2 == 0 ? ",\xF7\xE0\xE9,1\n" : ",tea,0\n");
        driver.drop(driver.scratch().write("tea.csv", csv));
        driver.answer("Train a classifier");
        driver.answer("windows-1251");
        driver.find<QAbstractButton>("launch");
        QTRY_COMPARE(shownAt(driver.find<QTableView>("preview"), 1, 1), "чай");
    }

    void textsWithClassesPickNoJob()
    {
        Driver driver;
        std::string csv = "text,category\n";
        for (int i = 0; i < 60; ++i)
            csv += "Where is card " + std::to_string(i) + "?," + (i % 2 == 0 ? "late\n" : "lost\n");
        driver.drop(driver.scratch().write("train.csv", csv));
        QVERIFY(driver.bannerText("dropQuestion").contains("Which one is it for?"));
        QVERIFY(!canLaunch(driver));
        for (const JobType& type : jobTypes())
            QVERIFY(!driver.find<QAbstractButton>(type.name.c_str())->isChecked());
        driver.answer("Build a corpus");
        QTRY_VERIFY(driver.textOf("checkSummary").startsWith("60 input"));
    }

    void severalDroppedFilesEachGoToTheirPlace()
    {
        Driver driver;
        const Scratch& scratch = driver.scratch();
        driver.drop({scratch.write("churn_test.csv", churnRows(0, 30)),
                     scratch.write("march.csv", churnRows(30, 30)),
                     scratch.write("churn-train.csv", churnRows(60, 40))});
        QCOMPARE(driver.bannerText("dropQuestion"), "What should march.csv be used as?");
        QVERIFY(!canLaunch(driver));
        driver.answer("Validation file");
        QCOMPARE(fileIn(driver, "data.train"), "churn-train.csv");
        QCOMPARE(fileIn(driver, "data.validation"), "march.csv");
        QCOMPARE(fileIn(driver, "data.test"), "churn_test.csv");
    }

    void aDroppedFolderOfPartsIsOneTable()
    {
        Driver driver;
        driver.scratch().write("customers/part-0.csv", churnRows(0, 50));
        driver.drop(
            driver.scratch().write("customers/part-1.csv", churnRows(50, 40)).parent_path());
        driver.answer("Churn");
        QTRY_VERIFY(driver.textOf("checkSummary").startsWith("81 train"));
    }

    void aSecondJobFileIsOfferedAndSeveralLogsAreAllImported()
    {
        Driver driver;
        const Scratch& scratch = driver.scratch();
        driver.drop({scratch.write("a.yaml", "{job: corpus, name: first}"),
                     scratch.write("b.yaml", "{job: corpus, name: second}")});
        QTRY_COMPARE(driver.find<QLineEdit>("name")->text(), "first");
        driver.answer("b.yaml");
        QTRY_COMPARE(driver.find<QLineEdit>("name")->text(), "second");
        driver.click("rail.runs");
        driver.drop({scratch.write("one/metrics.csv", "step,loss\n0,1\n").parent_path(),
                     scratch.write("two/metrics.csv", "step,loss\n0,2\n").parent_path()});
        QTRY_COMPARE(driver.workspace().list().size(), 2U);
    }

    void aScriptThatIsDroppedOnACheckedJobSwitchesJobs()
    {
        Driver driver;
        driver.click("useOwnData");
        driver.click("telemetry");
        driver.find<QAbstractButton>("launch");
        driver.drop(driver.scratch().write("train.py", "print(1)\n"));
        QTRY_VERIFY(driver.find<QAbstractButton>("command")->isChecked());
        driver.find<QAbstractButton>("launch");
        QCOMPARE(handlerFailures(), QStringList());
    }

    void theThresholdThatIsShownGivesTheMatchesThatAreShown()
    {
        Driver driver;
        const RunSummary run = driver.runToEnd(Driver::tinyJob());
        const auto scored =
            PairPredictions::read(RunFolder(run.folder).predictionsFile("test")).scored;
        const std::vector<OperatingPoint> curve = precisionRecallCurve(scored);
        driver.openTab("runTabs", 1);
        auto* slider = driver.find<QSlider>("threshold");
        QCOMPARE(slider->maximum() + 1, std::ssize(curve));
        slider->setValue(slider->maximum());
        for (int place = 0; place <= slider->maximum(); ++place) {
            slider->setValue(place);
            const double shown =
                driver.textOf("thresholdText").section(' ', 1, 1).chopped(1).toDouble();
            const Confusion expected = curve[curve.size() - 1 - place].confusion;
            QCOMPARE(confusionAt(scored, shown).truePositives, expected.truePositives);
            QCOMPARE(confusionAt(scored, shown).falsePositives, expected.falsePositives);
        }
    }

    void sharedRowsStandWithTheResultAndInTheVerdict()
    {
        Driver driver;
        driver.scratch().write("train.csv", churnRows(0, 90));
        driver.scratch().write("test.csv", churnRows(80, 20));
        const Job job =
            Job::parse("{job: classifier, training: {epochs: 2}, data: {train: "
                       "train.csv, test: test.csv, validation: test.csv, label: Churn}}",
                       "job", driver.scratch().path());
        const RunSummary first = driver.runToEnd(job);
        driver.openTab("runTabs", 1);
        QVERIFY(driver.bannerText("resultCaveats").startsWith("The test split shares 10 rows"));
        const RunVerdict verdict =
            driver.workspace().compare({first.id, driver.runToEnd(job).id}, {});
        QVERIFY(verdict.notes.at(0).english().find(
                    "shares 10 rows with training. Without them, macro_f1") != std::string::npos);
    }
};

int runQuestionsTests()
{
    QuestionsTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "questions_test.moc"

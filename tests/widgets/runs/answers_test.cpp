#include "driver.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/cross_encoder/pair_questions.h"
#include "options/job_paths.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>

namespace lathe::test {

class AnswersTest : public QObject {
    Q_OBJECT

    static void typeThreshold(Driver& driver, const QString& text)
    {
        driver.type("typedThreshold", text);
        QTest::keyClick(driver.find<QLineEdit>("typedThreshold"), Qt::Key_Return);
    }

private slots:
    void aStoppedRunShowsItsBestCheckpointAndScoresAFileAtATypedThreshold()
    {
        Driver driver;
        const std::string id = driver.workspace().launch(Driver::tinyJob(), {.stopAt = 25}, {}).id;
        driver.find<QAbstractButton>("resume");
        driver.openTab("runTabs", 1);
        const auto* wrong = driver.find<QTableView>("wrongRows");
        const PairCurve curve = driver.workspace().ask(id, ReadPairCurve{"validation"});
        QCOMPARE(curve.own.confusion.f1(), driver.workspace().summary(id).progress.bestValue);
        QTRY_COMPARE(wrong->model()->rowCount(),
                     curve.own.confusion.falsePositives + curve.own.confusion.falseNegatives);

        typeThreshold(driver, "2");
        QVERIFY(driver.bannerText("thresholdProblem").contains("from 0 to 1"));
        typeThreshold(driver, "1");
        QTRY_COMPARE(wrong->model()->rowCount(),
                     curve.own.confusion.truePositives + curve.own.confusion.falseNegatives);
        driver.choose("thresholdGoal", 2);
        typeThreshold(driver, "50%");
        const OperatingPoint point =
            driver.workspace().ask(id, FindOperatingPoint{"validation", {}, {.minRecall = 0.5}});
        QTRY_VERIFY(
            driver.textOf("thresholdText")
                .startsWith(fromStd("Threshold " + formatNumber(point.threshold) + ", which")));
        driver.photograph("threshold");

        std::string csv = "order,left,right,label\n";
        for (int i = 0; i < 1200; ++i)
            csv += "0" + std::to_string(i) +
                   (i % 2 == 0 ? ",red stone,red river,1\n" : ",hotel bridge,north stone,0\n");
        driver.click("scoreWithThreshold");
        driver.type("data.input", fromStd(driver.scratch().write("orders.csv", csv)));
        driver.finishTyping();
        driver.click("launch");
        QVERIFY(driver.textOf("predictSummary")
                    .startsWith(QString("On %L1 labelled rows: F1").arg(1200)));
        QCOMPARE(driver.workspace().list().at(0).result.at("threshold").get<double>(),
                 point.threshold);
        const auto* rows = driver.find<QTableView>("scoredRows");
        QTRY_COMPARE(shownAt(rows, 1199, 2), "01199");
        driver.photograph("scored");
        QHeaderView* header = rows->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(3) + 20, 10});
        QTRY_COMPARE(shownAt(rows, 599, 2), "01199");
        driver.type("rowFilter", "label=1 order:011");
        QTRY_COMPARE(rows->model()->rowCount(), 55);
        const Path file = driver.scratch() / "kept.csv";
        driver.pickFile(file, [&] { driver.click("saveRows"); });
        QVERIFY(readFile(file).starts_with(
            "order,left,right,label,prediction,score\n0110,red stone,red river,1,"));
        QCOMPARE(std::ranges::count(readFile(file), '\n'), 56);
    }

    void wrongLabelsAreCorrectedAndTheRunIsTrainedAgain()
    {
        Driver driver;
        const auto table = [](int rows, std::initializer_list<int> mislabelled) {
            std::string csv = "size,label\n";
            for (int i = 0; i < rows; ++i)
                csv += std::to_string(i % 2 * 1000 + i) +
                       ((i % 2 == 0) != (std::ranges::count(mislabelled, i) > 0) ? ",=small\n"
                                                                                 : ",large\n");
            return csv;
        };
        // It lies on the workspace's machine, where the run reads it in place and not as a copy.
        const Path test = driver.workspaceFiles() / "test.csv";
        replaceFile(test, table(40, {7, 20}));
        Job job(jobType("classifier"));
        job.set("data.train", driver.scratch().write("train.csv", table(200, {})).string(), {});
        job.set("data.test", driver.isOnServer() ? markedRemote(test) : test.string(), {});
        job.set("training.learning_rate", 0.02, {});
        const RunSummary first = driver.runToEnd(job);
        driver.openTab("runTabs", 1);
        auto* mistakes = driver.find<QTableView>("classMistakes");
        QTRY_COMPARE(mistakes->model()->rowCount(), 2);
        mistakes->selectRow(0);
        replaceFile(test, table(41, {}));
        driver.click("acceptPrediction");
        QVERIFY(driver.bannerText("correctionBanner").contains("changed"));
        replaceFile(test, table(40, {7, 20}));
        mistakes->selectRow(0);
        driver.click("acceptPrediction");
        QTRY_COMPARE(driver.find<QAbstractButton>("retrain")->text(), "Retrain with 1 correction");
        driver.press(Qt::Key_Y);
        QTRY_COMPARE(driver.find<QAbstractButton>("retrain")->text(), "Retrain with 2 corrections");
        driver.photograph("corrections");
        const int corrected = driver.find<QComboBox>("correctLabel")->currentIndex();
        driver.choose("correctLabel", 1 - corrected);
        QTRY_COMPARE(driver.find<QAbstractButton>("retrain")->text(), "Retrain with 1 correction");
        driver.choose("correctLabel", corrected);
        QTRY_COMPARE(driver.find<QAbstractButton>("retrain")->text(), "Retrain with 2 corrections");

        driver.reopen();
        driver.openTab("runTabs", 1);
        driver.click("retrain");
        QTRY_COMPARE(driver.textOf("runName"), fromStd(first.labels.name + " corrected"));
        QTRY_COMPARE(driver.find<QComboBox>("classSplit")->currentText(), "Test");
        QTRY_COMPARE(driver.textOf("macroF1"), "1.000");
        QCOMPARE(readFile(test), table(40, {7, 20}));
        const RunVerdict verdict =
            driver.workspace().compare({first.id, driver.workspace().list().at(0).id}, {});
        QVERIFY(!verdict.test && verdict.words.english().ends_with("their labels differ."));
    }
};

int runAnswersTests()
{
    AnswersTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "answers_test.moc"

#include "driver.h"

#include "jobs/classifier/classifier_job.h"
#include "widgets/common/notices.h"
#include "widgets/jobs/classifier/class_matrix_model.h"
#include "widgets/plot/plot.h"

#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace lathe::test {
namespace {

/// Writes a table. Of every 10 rows, 3 have the class "<b>" and can be told by their colour, except
/// for one that is mislabelled.
Path writeShapes(const Driver& driver)
{
    std::string csv = "Shapes in März\n\nid;size;colour;kind\n";
    for (int i = 0; i < 200; ++i)
        csv += std::to_string(i) + ";" + std::to_string(i * 37 % 200) + ",5;" +
               (i % 10 < 2 ? "red;" : "blue;") + (i % 10 < 3 ? "<b>\n" : "plain\n");
    return driver.scratch().write("shapes.csv", csv);
}

} // namespace

class ClassifierTest : public QObject {
    Q_OBJECT

private slots:
    void aDroppedTableIsMappedAndChecked()
    {
        Driver driver;
        driver.drop(writeShapes(driver));
        driver.answer("kind"); // the colour could be the label too
        driver.find<QAbstractButton>("launch");
        QVERIFY(driver.find<QAbstractButton>("classifier")->isChecked());
        QTRY_COMPARE(shownAt(driver.find<QTableView>("preview"), 2, 1), "37,5");
        QStringList roles;
        for (int column = 0; column < 4; ++column)
            roles << driver.find<QComboBox>(QString("column%1").arg(column))->currentText();
        QCOMPARE(roles, QStringList({"Unused", "Input", "Category", "Label"}));
        QVERIFY(driver.bannerText("checkBanner").contains("'id'"));

        driver.click("bannerButton");
        QCOMPARE(shownAt(driver.find<QTableView>("classCounts"), 0, 2), "6  (30.0%)");
        QVERIFY(driver.textOf("checkNotes").contains("decimal commas, header on line 3"));
        driver.openTab("jobTabs", 0);
        driver.choose("column1", 0);
        QCOMPARE(driver.find<QLineEdit>("data.ignore")->text(), "id, size");
        driver.click("launch");
        QTRY_VERIFY(driver.textOf("runStatus").contains("finished"));
        QCOMPARE(
            driver.workspace().ask(driver.workspace().list().at(0).id, ReadRowForm()).fields.size(),
            1U);
    }

    void theMatrixFiltersTheMistakesAndARowCanBeTried()
    {
        Driver driver;
        Job job(jobType(ClassifierJob::typeName));
        job.set("data.train", writeShapes(driver).string(), {});
        job.set("data.label", "kind", {});
        job.set("data.test_fraction", 0.3, {});
        const Json test = driver.runToEnd(job).result.at("test");
        driver.openTab("runTabs", 1);
        QTRY_COMPARE(driver.textOf("macroF1"),
                     QString::number(test.at("macro_f1").get<double>(), 'f', 3));
        auto* matrix = driver.find<QTableView>("classMatrix");
        QCOMPARE(shownAt(matrix, 0, ClassMatrixModel::Recall),
                 QString::number(test.at("classes").at(0).at("recall").get<double>(), 'f', 3));
        const auto* mistakes = driver.find<QTableView>("classMistakes");
        QTRY_COMPARE(mistakes->model()->rowCount(),
                     qRound(60 * (1 - test.at("accuracy").get<double>())));
        const QModelIndex missed = matrix->model()->index(0, ClassMatrixModel::FirstClass + 1);
        QTest::mouseClick(matrix->viewport(), Qt::LeftButton, {},
                          matrix->visualRect(missed).center());
        QTRY_COMPARE(mistakes->model()->rowCount(), missed.data().toInt());
        QTRY_COMPARE(shownAt(mistakes, 0, 1), "<b>");
        QVERIFY(shownAt(mistakes, 0, 4).contains("colour: blue"));

        driver.openTab("runTabs", 4);
        QVERIFY(driver.textOf("sampleOrigin").contains("is labelled"));
        driver.type("value0", "big");
        QTRY_VERIFY(driver.textOf("classExplanation").contains("'big'"));
        driver.type("value0", "");
        driver.type("value1", "red ");
        QTRY_COMPARE(driver.textOf("classVerdict"), "<b>");
    }

    void aDroppedTableOfTextsIsLearnedAndATextCanBeTried()
    {
        Driver driver;
        std::string csv = "message,topic\n";
        for (int i = 0; i < 200; ++i)
            csv += std::string(i < 120 ? "red" : "hotel") + " stone river bridge " +
                   std::to_string(i) + (i < 120 ? ",<b>\n" : ",place\n");
        const Path file = driver.scratch().write("messages.csv", csv);
        driver.drop(file);
        driver.answer("Classify texts");
        QTRY_VERIFY(driver.find<QAbstractButton>("text-classifier")->isChecked());
        QTRY_COMPARE(driver.find<QComboBox>("column0")->currentText(), "Text");
        QCOMPARE(driver.find<QComboBox>("column1")->currentText(), "Label");

        driver.type("model.source", QString::fromStdString(modelsFolder() / "distilbert"));
        driver.type("training.learning_rate", "0.003");
        driver.type("training.epochs", "8");
        driver.click("launch");
        QTRY_VERIFY(driver.textOf("runStatus").contains("finished"));
        driver.openTab("runTabs", 1);
        QTRY_COMPARE(driver.textOf("macroF1"), "1.000");
        QCOMPARE(driver.find<QTableView>("classMatrix")->model()->rowCount(), 2);
        driver.openTab("runTabs", 4);
        QVERIFY(driver.textOf("sampleOrigin").contains("is labelled"));
        for (const auto& [word, topic] : {std::pair("hotel", "place"), {"red", "<b>"}}) {
            auto* text = driver.find<QPlainTextEdit>("value0");
            text->selectAll();
            QTest::keyClicks(text, QString(word) + " stone river bridge 7");
            QTRY_COMPARE(driver.textOf("classVerdict"), topic);
        }
    }

    void theExampleShowsItsMetricsWhileItTrains()
    {
        Driver driver;
        driver.click("useOwnData");
        driver.click("telemetry");
        driver.find<QAbstractButton>("launch");
        driver.type("training.epochs", "100000");
        driver.click("launch");
        QTRY_VERIFY(!driver.find<Plot>("validation/macro_f1")->data().curves.empty());
        driver.openTab("runTabs", 1);
        QVERIFY(driver.textOf("classSource").startsWith("Best so far"));
        QCOMPARE(driver.find<QTableView>("classMatrix")->model()->rowCount(), 5);
        driver.click("stop");
        driver.find<QAbstractButton>("resume");
        const double best = driver.workspace().list().at(0).progress.bestValue;
        QTRY_COMPARE(driver.textOf("macroF1"), QString::number(best, 'f', 3));
        const ClassResults results = driver.workspace().ask(driver.workspace().list().at(0).id,
                                                            ReadClassResults{"validation"}, {});
        QTRY_COMPARE(driver.find<QTableView>("classMistakes")->model()->rowCount(),
                     static_cast<int>(results.mistakes.value()));
        driver.openTab("runTabs", 4);
        QCOMPARE(driver.find<QLineEdit>("value0")->text().count(','), 9);
        QVERIFY(!driver.textOf("classVerdict").isEmpty());
    }
};

int runClassifierTests()
{
    ClassifierTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "classifier_test.moc"

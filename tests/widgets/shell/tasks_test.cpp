// Three tasks from end to end, with nothing but the window. Each runs in both languages.

#include "driver.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/examples/business_records.h"
#include "data/tables/table_reader.h"
#include "widgets/common/language.h"
#include "widgets/tokenizers/arc_view.h"

#include <QClipboard>
#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTimer>
#include <QXmlStreamReader>

namespace lathe::test {

class TasksTest : public QObject {
    Q_OBJECT

    static void photograph(Driver& driver, const QString& name)
    {
        QFETCH_GLOBAL(const QString, language);
        driver.photograph(name + "-" + language);
    }

    static RunSummary launchAndFinish(Driver& driver)
    {
        const std::size_t before = driver.workspace().list().size();
        driver.click("launch");
        std::vector<RunSummary> runs;
        std::ignore = QTest::qWaitFor(
            [&] {
                runs = driver.workspace().list();
                return runs.size() > before &&
                       driver.textOf("runStatus")
                           .startsWith(fromStd(runs[0].id) + "  ·  " +
                                       RunListModel::stateText(RunState::Finished));
            },
            patience);
        return runs.at(0);
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("language");
        QTest::newRow("en") << "en";
        QTest::newRow("ja") << "ja";
    }

    void init()
    {
        QFETCH_GLOBAL(const QString, language);
        applyLanguage(language);
    }

    void cleanup() { applyLanguage("en"); }

    void matchTwoTablesAndHandOverAWorkbook()
    {
        Driver driver;
        const BusinessTables tables = generateBusinessTables(400, 2);
        driver.drop(
            {driver.scratch().write("customers.csv",
                                    tables.customers + "007,=Zebra Paints,1 Quay Street,UK\n"),
             driver.scratch().write("suppliers.csv",
                                    tables.suppliers + "0042,=Zebra Paints,1 Quay Street,UK\n")});
        const int matches = launchAndFinish(driver).result.at("matches");
        driver.openTab("runTabs", 1);
        const Path file = driver.scratch() / "matches.xlsx";
        driver.pickFile(file, [&] { driver.click("saveMatches"); });

        TableReader workbook(file);
        QCOMPARE(joined(workbook.layout().columns, " "),
                 "left_id right_id left_name left_address left_country right_company "
                 "right_location right_country prediction score");
        std::map<std::string, std::vector<std::string>> rows;
        for (Record row; workbook.next(row);)
            rows[row.cells[0] + " " + row.cells[1]] = row.cells;
        QCOMPARE(std::ssize(rows), matches);
        QCOMPARE(rows.at("007 0042").at(2), "=Zebra Paints");

        const auto* table = driver.find<QTableView>("scoredRows");
        QTRY_COMPARE(table->model()->rowCount(), matches);
        photograph(driver, "matches");
        driver.type("rowFilter", "zebra");
        QTRY_COMPARE(table->model()->rowCount(), 1);
        QCOMPARE(shownAt(table, 0, 2), "007");
    }

    void sweepATextClassifierOverThreeSeedsAndPasteTheTable()
    {
        Driver driver;
        std::string csv = "message,topic\n";
        for (int i = 0; i < 200; ++i)
            csv += std::string((i < 120) != (i % 9 == 0) ? "red" : "hotel") +
                   " stone river bridge " + std::to_string(i) +
                   (i < 120 ? ",colour\n" : ",place\n");
        driver.drop(driver.scratch().write("messages.csv", csv));
        driver.answer(translated(jobType("text-classifier").title));
        QTRY_VERIFY(driver.find<QAbstractButton>("text-classifier")->isChecked());
        driver.type("training.learning_rate", "0.003");
        driver.type("model.source", fromStd(modelsFolder() / "distilbert"));
        driver.finishTyping();
        auto* sweep = driver.find<QAbstractButton>("sweep");
        photograph(driver, "new-run");
        QTimer::singleShot(0, this, [&] {
            driver.choose("sweepKey0", 0);
            driver.type("sweepValues0", "1..3");
            driver.click("accept");
        });
        QTest::mouseClick(sweep, Qt::LeftButton);
        driver.openTab("compareTabs", 1);
        QTRY_VERIFY(std::ranges::count(driver.workspace().list(), RunState::Finished,
                                       &RunSummary::state) == 3);

        double sum = 0;
        double squares = 0;
        for (const RunSummary& run : driver.workspace().list()) {
            const double score = run.result.at("validation").at("macro_f1");
            sum += score;
            squares += score * score;
        }
        const QString cell = fromStd(formatFixed(sum / 3, 4) + " ± " +
                                     formatFixed(std::sqrt((squares - sum * sum / 3) / 2), 4));
        QTRY_COMPARE(shownAt(driver.find<QTableView>("comparedMetrics"), 0, 1), cell);
        photograph(driver, "seeds");
        driver.type("comparedFilter", "validation.macro");
        driver.pickFromMenu("copyTable", "Markdown");
        QCOMPARE(QApplication::clipboard()->text(),
                 "|  | messages (n=3) |\n| --- | ---: |\n| validation.macro_f1 | " + cell + " |\n");
        driver.pickFromMenu("copyTable", "LaTeX");
        QVERIFY(QApplication::clipboard()->text().contains("validation.macro\\_f1 & " +
                                                           QString(cell).replace("±", "$\\pm$")));
    }

    void trainATokenizerAndLearnedMergesAndExportAPictureOfAMerge()
    {
        Driver driver;
        driver.click("useOwnData");
        driver.click("text");
        launchAndFinish(driver);
        driver.click("nextStep");
        QTRY_COMPARE(driver.find<QLineEdit>("name")->text(), "notes-tokenizer");
        QVERIFY(launchAndFinish(driver).state == RunState::Finished);

        driver.click("rail.new");
        driver.click("translations");
        QVERIFY(launchAndFinish(driver).state == RunState::Finished);
        driver.click("seeTokens");
        const auto* arcs = driver.find<ArcView>("arcs");
        const QString sample = arcs->accessibleDescription();
        driver.find<QPlainTextEdit>("tokenizerText")
            ->setPlainText("The shop owner looks for the band saw at home. zebra");
        QTRY_VERIFY(arcs->accessibleDescription() != sample);
        QVERIFY(std::ranges::count(arcs->edges(), EdgeVerdict::Outcome::Chosen,
                                   &EdgeVerdict::outcome) > 0);
        photograph(driver, "merges");

        for (const char* name : {"merge.svg", "merge.png", "merge.pdf"})
            driver.pickFile(driver.scratch() / name, [&] { driver.click("exportDiagram"); });
        QStringList words;
        QXmlStreamReader svg(QByteArray::fromStdString(readFile(driver.scratch() / "merge.svg")));
        while (!svg.atEnd()) {
            if (svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text")
                words << svg.readElementText();
        }
        QVERIFY(!svg.hasError() && words.join("").contains("band") &&
                words.contains(ArcView::tr("marginal")));
        const QImage picture(fromStd(driver.scratch() / "merge.png"));
        QVERIFY(picture.width() > 1000 && picture.pixelColor(0, 0) == Qt::white);
        QVERIFY(readFile(driver.scratch() / "merge.pdf").starts_with("%PDF"));
        if (qEnvironmentVariableIsSet("LATHE_SCREENSHOTS"))
            picture.save(qEnvironmentVariable("LATHE_SCREENSHOTS") + "/exported-merge.png");
    }
};

int runTasksTests()
{
    TasksTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "tasks_test.moc"

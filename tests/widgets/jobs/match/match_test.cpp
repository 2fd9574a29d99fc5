#include "driver.h"

#include "base/strings.h"
#include "data/examples/business_records.h"
#include "jobs/match/match_job.h"
#include "widgets/jobs/match/pair_card.h"
#include "widgets/jobs/match/text_differences.h"
#include "widgets/plot/plot.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTimer>

namespace lathe::test {
namespace {

/// Presses a key, and waits until Review has stored that answer and shows another pair.
void pressInReview(Driver& driver, Qt::Key key)
{
    auto* card = driver.find<PairCard>("reviewedPair");
    QTRY_VERIFY(card->pair());
    const auto shown = [&] {
        return card->pair() ? card->pair()->leftId + card->pair()->rightId : "";
    };
    const std::string before = shown();
    // Without a window manager, nothing makes the window active again after a drop-down list.
    card->window()->activateWindow();
    QTRY_VERIFY(QApplication::activeWindow() == card->window() &&
                !QApplication::activePopupWidget());
    QTest::keyClick(card, key);
    QTRY_VERIFY(shown() != before && card->pair());
}

} // namespace

class MatchTest : public QObject {
    Q_OBJECT

private slots:
    void twoDroppedTablesAreMatchedAndReviewed()
    {
        Driver driver;
        const BusinessTables tables = generateBusinessTables(400, 2);
        driver.drop({driver.scratch().write("customers.csv", tables.customers),
                     driver.scratch().write("suppliers.csv", tables.suppliers)});
        driver.find<QAbstractButton>("launch");
        QVERIFY(driver.find<QAbstractButton>("match")->isChecked());
        QTRY_COMPARE(shownAt(driver.find<QTableView>("secondPreview"), 0, 0), "S1001");
        const auto roleOf = [&](int column) {
            return driver.find<QComboBox>(QString("column%1").arg(column))->currentText();
        };
        QTRY_COMPARE(QStringList({roleOf(0), roleOf(1), roleOf(2), roleOf(3)}),
                     QStringList({"Id", "With company", "With location", "With country"}));
        driver.choose("column3", 0);
        QCOMPARE(driver.find<QLineEdit>("data.right")->text(), "company, location");
        driver.click("launch");
        QTRY_VERIFY(driver.textOf("runStatus").contains("finished"));
        const RunSummary first = driver.workspace().list().at(0);

        driver.openTab("runTabs", 5);
        auto* card = driver.find<PairCard>("reviewedPair");
        std::string expected = "left_id,right_id,label\n";
        for (int answer = 0; answer < 6; ++answer) {
            QTRY_VERIFY(card->pair());
            const std::string ids = card->pair()->leftId + "," + card->pair()->rightId;
            const bool isMatch = tables.truth.find(ids) != std::string::npos;
            pressInReview(driver, isMatch ? Qt::Key_N : Qt::Key_Y);
            pressInReview(driver, Qt::Key_Z);
            pressInReview(driver, isMatch ? Qt::Key_Y : Qt::Key_N);
            expected += ids + (isMatch ? ",1\n" : ",0\n");
            QCOMPARE(readFile(first.folder / "review/labels.csv"), expected);
        }
        pressInReview(driver, Qt::Key_U);
        QVERIFY(driver.textOf("reviewCounts").endsWith("1 unsure"));
        driver.choose("reviewSource", 1);
        pressInReview(driver, Qt::Key_Y);
        QVERIFY(driver.textOf("reviewAdvice").startsWith("Precision 100.0%, from "));

        driver.click("learnFromAnswers");
        QTRY_VERIFY(!driver.textOf("runStatus").contains(fromStd(first.id)) &&
                    driver.textOf("runStatus").contains("finished"));
        const RunSummary second = driver.workspace().list().at(0);
        QCOMPARE(second.result.at("labels").get<int>(), 7);
        QVERIFY(second.result.contains("reused_candidates"));
        driver.openTab("runTabs", 1);
        QTRY_COMPARE(driver.textOf("count2"),
                     QString::number(second.result.at("matches").get<int>()));
    }

    void theResultsExplainAPairAndListARecordsCluster()
    {
        Driver driver;
        const BusinessTables tables = generateBusinessTables(300, 3);
        const std::string marked =
            "X1,<b>Zebra & Sons</b>,1 Quay,UK\nX2,<b>Zebra & Sons</b>,1 Quay,\n";
        Job job(jobType(MatchJob::typeName));
        job.set("data.left_table",
                driver.scratch()
                    .write("firms.csv",
                           tables.customers +
                               tables.suppliers.substr(tables.suppliers.find('\n') + 1) + marked)
                    .string(),
                {});
        const Json result = driver.runToEnd(job).result;
        driver.openTab("runTabs", 1);
        QTRY_COMPARE(driver.textOf("count2"), QString::number(result.at("clusters").get<int>()));
        const PlotData& histogram = driver.find<Plot>("scoreHistogram")->data();
        const std::vector<double> bars = listOf(histogram.curves.at(0).y);
        QCOMPARE(std::accumulate(bars.begin(), bars.end(), 0.0),
                 result.at("candidates").get<double>());
        QCOMPARE(histogram.marks.at(0).x, 0.5);

        auto* card = driver.find<PairCard>("explainedPair");
        QTRY_VERIFY(card->pair() && card->pair()->isMatch);
        const ExplainedPair pair = *card->pair();
        double logit = pair.prior + pair.context;
        for (const ExplainedPair::Field& field : pair.fields)
            logit += field.weight;
        QVERIFY(std::abs(1 / (1 + std::exp(-logit)) - pair.score) < 0.01);
        driver.choose("whichPairs", 1);
        QTRY_VERIFY(card->pair() && !card->pair()->isMatch);

        driver.type("findRecord", "ZEBRA");
        QTest::keyClick(driver.find<QLineEdit>("findRecord"), Qt::Key_Return);
        auto* table = driver.find<QTableView>("pairs");
        QTRY_COMPARE(shownAt(table, 1, 1), "X2");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(1, 1)).center());
        QTRY_VERIFY(card->pair() && card->pair()->leftId == "X1");
        QVERIFY(card->toPlainText().contains("<b>Zebra & Sons</b>"));
        driver.click("showCluster");
        QTRY_COMPARE(shownAt(table, 0, 1) + shownAt(table, 1, 1), "X1X2");
        QCOMPARE(table->model()->rowCount(), 2);
    }

    void onlyWhatDiffersIsMarked()
    {
        QString marked;
        for (const auto& [text, differs] :
             markDifferences("Harbour View, Dental 12", "DENTAL harbor view"))
            marked += differs ? "[" + text + "]" : text;
        QCOMPARE(marked, "Harbo[u]r View, Dental [12]");
    }
};

int runMatchTests()
{
    MatchTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "match_test.moc"

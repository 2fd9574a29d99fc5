#include "driver.h"

#include "widgets/common/chip_view.h"
#include "widgets/plot/plot.h"
#include "widgets/tokenizers/arc_view.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QSettings>
#include <QSlider>

namespace lathe::test {
namespace {

std::ptrdiff_t mergesIn(const ArcView* arcs)
{
    return std::ranges::count(arcs->edges(), EdgeVerdict::Outcome::Chosen, &EdgeVerdict::outcome);
}

} // namespace

class MergesTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().remove("tokenizers"); }

    void theInspectorFollowsARunAndGoesBackInTime()
    {
        Driver driver;
        Job job = driver.workspace().exampleJob("translations");
        const std::string id = driver.workspace().launch(job, {.stopAt = 5}, {}).id;
        driver.find<QAbstractButton>("resume");
        driver.click("seeTokens");
        const auto* arcs = driver.find<ArcView>("arcs");
        const QString sample = arcs->accessibleDescription();
        driver.find<QPlainTextEdit>("tokenizerText")
            ->setPlainText("The shop owner looks for the band saw at home. zebra");
        QTRY_VERIFY(arcs->accessibleDescription() != sample);
        QTRY_VERIFY(driver.textOf("learnedCaption").startsWith("Step 5 "));
        QCOMPARE(mergesIn(arcs), 0);
        QCOMPARE(driver.find<QComboBox>("learnedLanguage")->currentText(), "Detected: en");
        QVERIFY(arcs->verdictOf(arcs->edges().size() - 1).contains("can never merge"));

        const qlonglong last = driver.workspace().resume(id, {}, {}).progress.totalSteps;
        QTRY_VERIFY(driver.textOf("learnedCaption").startsWith(QString("Step %L1 ").arg(last)));
        QVERIFY(mergesIn(arcs) > 0);

        driver.click("allMerges");
        auto* english = driver.find<QTableView>("learned0");
        QTRY_VERIFY(shownAt(english, 0, 0).startsWith("␣") &&
                    shownAt(driver.find<QTableView>("learned1"), 0, 3).contains("。"));
        QHeaderView* header = english->horizontalHeader();
        const QString strongest = shownAt(english, 0, 0);
        english->selectRow(0);
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                          {header->sectionViewportPosition(1) + 20, 10});
        QTRY_VERIFY(shownAt(english, 0, 1).toDouble() <
                    shownAt(english, english->model()->rowCount() - 1, 1).toDouble());
        QTRY_COMPARE(shownAt(english, english->currentIndex().row(), 0), strongest);
        const QString examples = shownAt(english, 0, 3);
        english->setCurrentIndex(english->model()->index(0, 0));
        QTest::keyClick(english, Qt::Key_Return);
        QVERIFY(examples.startsWith(driver.find<QPlainTextEdit>("tokenizerText")->toPlainText()));

        QTest::keyClick(driver.find<QSlider>("sliderLearned"), Qt::Key_Home);
        QTRY_VERIFY(driver.textOf("learnedCaption").startsWith("Step 0 "));
        QCOMPARE(mergesIn(driver.find<ArcView>("arcs")), 0);
    }

    void aFinishedRunShowsItsMetricsAndFindsTranslations()
    {
        Driver driver;
        Job job = driver.workspace().exampleJob("translations");
        job.set("training.epochs", 3, {});
        const Json test = driver.runToEnd(job).result.at("test");
        QTRY_VERIFY(!driver.find<Plot>("merges/rate")->data().curves.empty());
        driver.openTab("runTabs", 1);
        const double accuracy = test.at("accuracy");
        QTRY_COMPARE(driver.textOf("retrievalAccuracy"), QString::number(accuracy, 'f', 3));
        QTRY_COMPARE(driver.find<QTableView>("retrievalMistakes")->model()->rowCount(),
                     qRound(1000 * (1 - accuracy)));
        driver.openTab("runTabs", 4);
        driver.type("trySentence", "The teacher buys the boat at night.");
        const auto* nearest = driver.find<QTableView>("nearest");
        QTRY_VERIFY(driver.find<ChipView>("mergedChips")->chips().size() > 3 &&
                    driver.find<ChipView>("mergedChips")->chips().back().text.endsWith('.'));
        QVERIFY(driver.textOf("nearestFacts").startsWith("Read as en"));
        QVERIFY(shownAt(nearest, 0, 2).contains("Boot") || shownAt(nearest, 0, 2).contains("船"));
    }
};

int runMergesTests()
{
    MergesTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "merges_test.moc"

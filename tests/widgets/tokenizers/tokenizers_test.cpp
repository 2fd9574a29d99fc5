#include "driver.h"

#include "widgets/common/chip_view.h"
#include "widgets/common/notices.h"
#include "widgets/plot/plot.h"
#include "widgets/tokenizers/span_view.h"

#include <QComboBox>
#include <QHeaderView>
#include <QLineEdit>
#include <QSettings>
#include <QSlider>

namespace lathe::test {
namespace {

/// Writes a BPE tokenizer that merges "low" and "lower" step by step. Any other byte is a token.
Path writeLowBpe(const Driver& driver)
{
    return driver.scratch().write("low/tokenizer.json", R"({
        "pre_tokenizer": {"type": "ByteLevel", "add_prefix_space": false},
        "model": {"type": "BPE", "merges": ["e r", "l o", "lo w", "low er"],
                  "vocab": {"l": 0, "o": 1, "w": 2, "e": 3, "r": 4, "Ġ": 5, "er": 6, "lo": 7,
                            "low": 8, "lower": 9, "Ã": 10, "©": 11}}})");
}

Path writeLowUnigram(const Driver& driver)
{
    return driver.scratch().write("other/tokenizer.json", R"({
        "model": {"type": "Unigram", "unk_id": 0,
                  "vocab": [["<b>", 0], ["low", -1], ["er", -2], ["lower", -4], [" ", -1]]}})");
}

void typeText(Driver& driver, const QString& text)
{
    auto* edit = driver.find<QPlainTextEdit>("tokenizerText");
    QTest::keyClick(edit, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(edit, text);
}

QString chipTexts(const ChipView* view)
{
    QStringList texts;
    for (const Chip& chip : view->chips())
        texts << chip.text + "=" + chip.detail;
    return texts.join(' ');
}

/// The text of the coloured boxes, in the order of the text.
QString colouredSpans(const SpanView* view)
{
    QMap<std::size_t, QString> texts;
    for (const SpanBox& box : view->diagram()) {
        if (box.look == SpanBox::Look::Token || box.look == SpanBox::Look::Newest)
            texts[box.begin] = box.chip.text;
    }
    return texts.values().join(' ');
}

} // namespace

class TokenizersTest : public QObject {
    Q_OBJECT

private slots:
    void init() { QSettings().remove("tokenizers"); }

    void chipsFollowTheTextAndMergesCanBeStepped()
    {
        Driver driver;
        driver.drop(writeLowBpe(driver));
        typeText(driver, "low lower");
        QTRY_COMPARE(chipTexts(driver.find<ChipView>("chipsLeft")), "low=8 ␣=5 lower=9");
        const auto* spans = driver.find<SpanView>("spans");
        QCOMPARE(colouredSpans(spans), "low ␣ lower");
        QTest::keyClick(driver.find<QSlider>("sliderMerge"), Qt::Key_Home);
        QCOMPARE(colouredSpans(spans), "l o w ␣ l o w e r");
        driver.click("nextMerge");
        QCOMPARE(colouredSpans(spans), "l o w ␣ l o w er");
        QCOMPARE(driver.textOf("stepsCaption"),
                 "Merge 1 of 6 has rank 0 and leaves 8 tokens: e + r");
        driver.click("playMerge");
        QTRY_COMPARE(colouredSpans(spans), "low ␣ lower");

        driver.find<QPlainTextEdit>("tokenizerText")->setPlainText("é");
        QTRY_COMPARE(chipTexts(driver.find<ChipView>("chipsLeft")), "‹C3›=10 ‹A9›=11");
        driver.reopen();
        driver.click("rail.tokenizers");
        QTRY_VERIFY(driver.textOf("factsLeft").contains("byte-level BPE"));
    }

    void twoTokenizersDisagreeAndOneShowsItsLattice()
    {
        Driver driver;
        driver.drop(writeLowBpe(driver));
        typeText(driver, "low lower");
        driver.find<ChipView>("chipsLeft");
        driver.click("compareTokenizers");
        driver.type("locationRight", fromStd(driver.scratch() / "missing.model"));
        QTest::keyClick(driver.find<QComboBox>("tokenizerRight"), Qt::Key_Return);
        QTRY_VERIFY(
            std::ranges::any_of(driver.window().findChildren<QLabel*>(), [](const QLabel* label) {
                return label->isVisible() && label->text().contains(QRegularExpression(
                                                 "missing.model(: No such file| does not exist)"));
            }));
        driver.drop(writeLowUnigram(driver));
        auto* right = driver.find<ChipView>("chipsRight");
        QTRY_COMPARE(chipTexts(right), "low=1 ␣=4 low=1 er=2");
        QCOMPARE(right->marks(), (std::vector{false, false, true, true}));
        QCOMPARE(driver.find<ChipView>("chipsLeft")->marks(), (std::vector{false, false, true}));
        QTest::mouseClick(right->viewport(), Qt::LeftButton, {}, right->boxOf(2).center());
        const auto* spans = driver.find<SpanView>("spans");
        QCOMPARE(colouredSpans(spans), "low ␣ low er");
        QVERIFY(driver.textOf("stepsCaption").endsWith("−5.0."));
        const auto loser = std::ranges::find(spans->diagram(), "lower",
                                             [](const SpanBox& box) { return box.chip.text; });
        QVERIFY(loser != spans->diagram().end() && loser->row > 1 && loser->chip.detail == "−4.0");

        driver.drop(driver.scratch().write("lines.txt", "lower\n\nlow low\nlower\n"));
        const auto* metrics = driver.find<QTableView>("fileStatistics");
        QTRY_COMPARE(shownAt(metrics, 0, 1) + " " + shownAt(metrics, 0, 2), "3.40 2.43");
        QCOMPARE(listOf(driver.find<Plot>("lengthHistogram")->data().curves.at(0).y),
                 (std::vector<double>{0, 2, 0, 1, 0}));
        driver.drop(driver.scratch().write("table.csv", "id,words\n1,lower\n2,lowerlower\n"));
        QTRY_COMPARE(shownAt(driver.find<QTableView>("fileStatistics"), 3, 2), "6");
        driver.drop(driver.scratch().write("old.txt", "low caf\xE9\n"));
        driver.answer("windows-1252");
        QTRY_VERIFY(shownAt(driver.find<QTableView>("fileStatistics"), 2, 2) != "0.00%");
    }

    void theVocabularyIsSearchedAndSorted()
    {
        Driver driver;
        driver.drop(writeLowBpe(driver));
        driver.openTab("tokenizerTabs", 2);
        auto* table = driver.find<QTableView>("vocabulary");
        QTRY_COMPARE(driver.textOf("vocabularyCount"), "12 of 12 tokens");
        driver.type("vocabularySearch", "LO");
        QTRY_COMPARE(driver.textOf("vocabularyCount"), "3 of 12 tokens");
        QTest::mouseClick(table->horizontalHeader()->viewport(), Qt::LeftButton, {}, {20, 10});
        QTRY_COMPARE(shownAt(table, 0, 1), "lower");
        driver.type("vocabularySearch", "5");
        QTRY_COMPARE(shownAt(table, 0, 1) + shownAt(table, 0, 2), "␣Ġ");
    }

    void theEndOfALongVocabularyArrivesWhenItIsShown()
    {
        Driver driver;
        std::string lines = "[UNK]\n[CLS]\n[SEP]\n";
        for (int id = 3; id < 1200; ++id)
            lines += "word" + std::to_string(id) + "\n";
        driver.click("rail.tokenizers");
        driver.drop(driver.scratch().write("long/vocab.txt", lines).parent_path());
        driver.openTab("tokenizerTabs", 2);
        const auto* table = driver.find<QTableView>("vocabulary");
        QTRY_COMPARE(shownAt(table, 1199, 1), "word1199");
        QVERIFY(table->isColumnHidden(4));
    }

    void theExampleGoesFromTextToTokenData()
    {
        Driver driver;
        driver.click("useOwnData");
        driver.click("text");
        for (const char* name : {"notes", "notes-tokenizer", "notes-tokens"}) {
            QTRY_COMPARE(driver.find<QLineEdit>("name")->text(), name);
            driver.click("launch");
            QTRY_VERIFY(driver.textOf("runName") == name &&
                        driver.textOf("runStatus").contains("finished"));
            driver.openTab("runTabs", 1);
            const Json result = driver.workspace().list().at(0).result;
            QTRY_COMPARE(shownAt(driver.find<QTableView>("textStatistics"), 0, 3),
                         result["test"]["sentences"].dump().c_str());
            if (driver.workspace().list().size() < 3)
                driver.click("nextStep");
        }
        driver.type("storedIndex", "18000");
        QTRY_VERIFY(driver.textOf("storedRow").contains("japanese"));
        QVERIFY(chipTexts(driver.find<ChipView>("storedChips")).startsWith("<s>=2 "));
        driver.click("seeTokens");
        QTRY_VERIFY(driver.textOf("factsLeft").startsWith("unigram"));
    }

    void droppedTextFilesBecomeSources()
    {
        Driver driver;
        std::string lines;
        for (int i = 0; i < 30; ++i)
            lines += i % 3 == 0 ? "Well, this has a comma.\n" : "This one has none at all.\n";
        driver.drop(driver.scratch().write("news, old.txt", lines));
        driver.find<QAbstractButton>("launch");
        QVERIFY(driver.find<QAbstractButton>("corpus")->isChecked());
        driver.drop(driver.scratch().write("more.csv", "id,text\n1,\"a, b\"\n"));
        QTRY_VERIFY(driver.textOf("checkSummary").startsWith("31 input rows"));
        auto* sources = driver.find<QPlainTextEdit>("data.sources");
        QTest::keyClick(sources, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(sources, Qt::Key_Return);
        QTest::keyClicks(sources, fromStd(driver.scratch() / "news, old.txt"));
        driver.finishTyping();
        QTRY_VERIFY(driver.textOf("checkSummary").startsWith("61 input rows"));
    }
};

int runTokenizersTests()
{
    TokenizersTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "tokenizers_test.moc"

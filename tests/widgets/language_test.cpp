#include "driver.h"
#include "widgets/common/language.h"
#include "widgets/common/phrasebook.h"

#include <QAction>
#include <QLineEdit>
#include <QRandomGenerator>
#include <QRegularExpression>
#include <QSettings>
#include <QTabBar>

namespace lathe::test {
namespace {

Phrasebook smallBook()
{
    Phrasebook book;
    book.add("%1 rows", "%1 Zeilen");
    book.add("%1 in %2", "in %2: %1");
    book.add("Label", "Klasse");
    book.add("%1, line %2:", "%1, Zeile %2:");
    book.add("%1the label is empty.", "%1 die Klasse fehlt.");
    book.add("Dropped %1 from %2.", "Aus %2 wurden %1 entfernt.");
    book.add("Try again.", "Noch einmal.");
    book.add("no header", "ohne Kopfzeile");
    book.add("line %1", "%1. Zeile");
    book.add("%1.", "%1!");
    return book;
}

void speak(Driver& driver, const QString& code)
{
    driver.window().findChild<QAction*>("language." + code)->trigger();
    QCoreApplication::processEvents();
}

/// The window's labels, buttons, tabs, hints and tips that have no Japanese but two English words.
QStringList englishIn(const QWidget& window)
{
    QStringList texts;
    for (const QWidget* widget : window.findChildren<QWidget*>()) {
        for (const char* name : {"placeholderText", "toolTip", "accessibleName"})
            texts << widget->property(name).toString();
        if (widget->inherits("QLabel") || widget->inherits("QAbstractButton"))
            texts << widget->property("text").toString();
        const auto* bar = qobject_cast<const QTabBar*>(widget);
        for (int tab = 0; bar != nullptr && tab < bar->count(); ++tab)
            texts << bar->tabText(tab);
        for (const QAction* action : widget->actions())
            texts << action->text();
    }
    texts.replaceInStrings(QRegularExpression("<[^>]*>"), "");
    return texts.filter(QRegularExpression("^[^\\x{3040}-\\x{9FFF}]*$"))
        .filter(QRegularExpression("[A-Za-z]{2} [a-z]{2}"));
}

} // namespace

class LanguageTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup()
    {
        QSettings().remove("language");
        applyLanguage("en");
    }

    void aMessageIsReadBackIntoItsTemplates_data()
    {
        QTest::addColumn<QString>("english");
        QTest::addColumn<QString>("expected");
        const auto add = [](const char* english, const char* expected) {
            QTest::newRow(english) << english << expected;
        };
        add("Label", "Klasse");
        add("a.csv: line 3.", "a.csv: 3. Zeile!");
        add("Something (else). Try again.", "Something (else). Noch einmal.");
        add("Dropped 3 rows from a.csv.", "Aus a.csv wurden 3 Zeilen entfernt.");
        add("a.csv, line 7: the label is empty. Try again.",
            "a.csv, Zeile 7: die Klasse fehlt. Noch einmal.");
        add("UTF-8, no header\n2 in 'age'", "UTF-8, ohne Kopfzeile\nin 'age': 2");
        add("Something else. Try again.", "Something else. Noch einmal.");
        add("Dropped '3 rows' from Label.", "Aus Label wurden '3 rows' entfernt.");
        add("Dropped 'a from b' from c.", "Aus c wurden 'a from b' entfernt.");
        add("Dropped %2 from made in May.csv.", "Aus made in May.csv wurden %2 entfernt.");
    }

    void aMessageIsReadBackIntoItsTemplates()
    {
        QFETCH(const QString, english);
        QFETCH(const QString, expected);
        QCOMPARE(smallBook().translate(english), expected);
    }

    void whatStandsInQuotesIsNeverChanged()
    {
        applyLanguage("ja");
        const QStringList words{"3",     "rows", "in",      "is",      "has", "line",
                                "Label", "no",   "header,", "Epochs.", "%1"};
        QRandomGenerator random(1);
        for (int trial = 0; trial < 200; ++trial) {
            QString name = "x";
            for (int count = random.bounded(8); count >= 0; --count)
                name += " " + words[random.bounded(static_cast<int>(words.size()))];
            const QString text =
                translated("There is no run '" + name.toStdString() + "'. See lathe list.");
            QVERIFY2(text.contains("'" + name + "'") && !text.contains("There"), qPrintable(text));
        }
    }

    void theMenuTranslatesTheWindowAndKeepsItsWork()
    {
        Driver driver;
        driver.runToEnd(Driver::tinyJob());
        driver.drop(driver.scratch().write("job.yaml", Driver::tinyJob("name: mine\n").toYaml()));
        driver.find<QAbstractButton>("launch");
        QVERIFY(englishIn(driver.window()).size() > 100);

        speak(driver, "ja");
        QCOMPARE(driver.find<QAbstractButton>("launch")->text(), "開始");
        QCOMPARE(driver.find<QLineEdit>("name")->text(), "mine");
        QCOMPARE(englishIn(driver.window()).join('|'), "");
        for (const JobType& type : jobTypes()) {
            driver.click(QString::fromStdString(type.name));
            QCOMPARE(englishIn(driver.window()).join('|'), "");
        }
        QCOMPARE(rememberedLanguage(), "ja");

        speak(driver, "en");
        QCOMPARE(driver.find<QAbstractButton>("rail.runs")->text(), "Runs");
    }

    void aRefusalFromCoreIsTranslatedAndNamesTheFile()
    {
        Driver driver;
        speak(driver, "ja");
        driver.scratch().write("pairs.csv", "left,right,label\na,b,1\nc,d,0\ne,f,maybe\n");
        driver.drop(driver.scratch().write(
            "job.yaml", "{job: cross-encoder, data: {train: pairs.csv}, model: {source: " +
                            (modelsFolder() / "bert").string() + "}}"));
        const auto problem = [&] {
            return driver.find<QWidget>("checkBanner")->findChild<QLabel*>()->text();
        };
        QTRY_VERIFY_WITH_TIMEOUT(problem().contains("'maybe'"), patience);
        QVERIFY2(problem().contains("pairs.csv") && problem().contains("4 行目") &&
                     !problem().contains("is not"),
                 qPrintable(problem()));
    }
};

int runLanguageTests()
{
    LanguageTest test;
    return QTest::qExec(&test);
}

} // namespace lathe::test

#include "language_test.moc"

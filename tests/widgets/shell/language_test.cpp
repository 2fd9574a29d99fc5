#include "driver.h"
#include "widgets/common/language.h"

#include <QAction>
#include <QLineEdit>
#include <QRegularExpression>
#include <QSettings>
#include <QTabBar>

namespace lathe::test {
namespace {

void speak(Driver& driver, const QString& code)
{
    driver.window().findChild<QAction*>("language." + code)->trigger();
    QCoreApplication::processEvents();
}

/// The window's untranslated labels, buttons, tabs, hints and tips: two English words, no Japanese.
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

    void usersTextIsNeverTranslatedOrFilledIn()
    {
        applyLanguage("ja");
        // Each of these is a key of the catalogue, or looks like a place for an argument.
        for (const char* name : {"Cancelled.", "3 rows", "train", "%1", "%2 and %1"}) {
            const QString text = translated(msg("There is no run %1 in %2.", name, "folder"));
            QVERIFY2(text.contains(name) && text.count("folder") == 1 && !text.contains("There"),
                     qPrintable(text));
        }
    }

    void nestedMessagesAreTranslatedAndJoinedWithoutSpaces()
    {
        applyLanguage("ja");
        const QString one = translated(msg("Cancelled."));
        QVERIFY(one.endsWith("。"));
        QCOMPARE(translated(sentences({msg("Cancelled."), msg("Cancelled.")})), one + one);
    }

    void theCauseOfAFailureIsTranslatedFromTheRunsFolder()
    {
        Driver driver;
        Job job(jobType("command"));
        job.set("command", Json::array({"false"}), {});
        job.set("directory", ".", driver.scratch().path());
        const RunSummary run = driver.runToEnd(job);
        QCOMPARE(driver.bannerText("cause"), fromStd(run.error.english()));
        speak(driver, "ja");
        QVERIFY(driver.bannerText("cause").contains(QRegularExpression("[\\x{3040}-\\x{30FF}]")));
        QCOMPARE(englishIn(driver.window()).join('|'), "");
    }

    void theMenuTranslatesTheWindowAndKeepsItsWork()
    {
        Driver driver;
        driver.runToEnd(Driver::tinyJob());
        driver.find<QWidget>("train/loss"); // its title is first made in English
        driver.drop(driver.scratch().write("job.yaml", Driver::tinyJob("name: mine\n").toYaml()));
        driver.find<QAbstractButton>("launch");
        QVERIFY(englishIn(driver.window()).size() > 100);

        speak(driver, "ja");
        QCOMPARE(driver.find<QAbstractButton>("launch")->text(),
                 driver.isOnServer() ? "gpubox で開始" : "開始");
        QCOMPARE(driver.find<QLineEdit>("name")->text(), "mine");
        QCOMPARE(englishIn(driver.window()).join('|'), "");
        for (const JobType& type : jobTypes()) {
            driver.click(QString::fromStdString(type.name));
            QCOMPARE(englishIn(driver.window()).join('|'), "");
        }
        QCOMPARE(rememberedLanguage(), "ja");
        driver.click("rail.runs");
        driver.find<QWidget>("train/loss");
        QCOMPARE(englishIn(driver.window()).join('|'), "");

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
        QTRY_VERIFY(problem().contains("'maybe'"));
        QVERIFY2(problem().contains("pairs.csv") && problem().contains("4 行目") &&
                     !problem().contains("is not"),
                 qPrintable(problem()));
    }
};

int runLanguageTests()
{
    LanguageTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "language_test.moc"

#include "driver.h"

#include "system/process.h"
#include "widgets/common/notices.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLineEdit>
#include <QProcess>

#include <clocale>

namespace lathe::test {

class NewRunTest : public QObject {
    Q_OBJECT

private slots:
    void theFormAndTheYamlAreOneJob()
    {
        Driver driver;
        driver.click("useOwnData");
        driver.type("training.epochs", "7");
        driver.openTab("jobTabs", 1);
        auto* yaml = driver.find<QPlainTextEdit>("yaml");
        QCOMPARE(yaml->toPlainText(), "job: cross-encoder\ntraining:\n  epochs: 7\n");
        QTest::keyClick(yaml, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClicks(yaml, "sead: 5");
        auto* banner = static_cast<Banner*>(driver.find<QFrame>("checkBanner"));
        QVERIFY2(banner->text().contains("line 4") && banner->text().contains("Did you mean seed?"),
                 qPrintable(banner->text()));
        yaml->setPlainText("job: predict\nseed: 5\n");
        QCOMPARE(driver.find<QLineEdit>("seed")->text(), "5");
        QVERIFY(driver.find<QLineEdit>("data.input")->text().isEmpty());
    }

    void problemsStandAtTheirField()
    {
        Driver driver;
        driver.drop(driver.scratch().write("job.yaml", Driver::tinyJob().toYaml()));
        auto* launch = driver.find<QAbstractButton>("launch");
        driver.type("training.batch_size", "many");
        QVERIFY(driver.textOf("training.batch_size:problem").contains("whole number"));
        QVERIFY(!launch->isEnabled());
        driver.type("training.batch_size", "1000");
        driver.type("data.label", "lable");
        QVERIFY(driver.textOf("data.label:problem").contains("lable"));
        QVERIFY(!launch->isEnabled());
        driver.type("data.label", "");
        QTRY_VERIFY(launch->isEnabled());
        QTRY_VERIFY(driver.bannerText("checkBanner").contains("only 160"));
    }

    void columnsAreMappedOnThePreview()
    {
        Driver driver;
        driver.drop(driver.scratch().write(
            "p.csv", "same,shop,firm,note\n1,a,a,x\n0,a,b,x\n1,b,b,x\n0,c,b,x\n"));
        driver.answer("Fine-tune a cross-encoder");
        QTRY_VERIFY(driver.find<QAbstractButton>("cross-encoder")->isChecked());
        driver.choose("column0", 3);
        driver.choose("column1", 1);
        driver.choose("column2", 2);
        QCOMPARE(driver.find<QLineEdit>("data.label")->text(), "same");
        QCOMPARE(driver.find<QLineEdit>("data.left")->text(), "shop");
        QCOMPARE(driver.find<QLineEdit>("data.right")->text(), "firm");
        QTRY_VERIFY(driver.textOf("checkSummary").contains("2 train rows"));
    }

    void aDroppedFileReplacesTheDataAndKeepsItsPairing()
    {
        Driver driver;
        driver.drop(driver.scratch().write("job.yaml", Driver::tinyJob().toYaml()));
        driver.find<QAbstractButton>("launch");
        driver.drop(driver.scratch().write(
            "p.csv",
            "name_a,city_a,city_b,name_b,label\na,b,b,a,1\na,b,c,d,0\nc,d,d,c,1\nc,d,a,e,0\n"));
        QTRY_VERIFY(driver.textOf("checkSummary").contains("2 train rows"));
        QVERIFY(driver.find<QLineEdit>("data.test")->text().isEmpty());
        driver.choose("column4", 3);
        QCOMPARE(driver.find<QLineEdit>("data.right")->text(), "name_b, city_b");
    }

    void theCopiedCommandLaunchesTheSameJobUnderAGermanLocale()
    {
        Driver driver;
        const QString locales = driver.scratch().path().c_str();
        QCOMPARE(QProcess::execute("localedef",
                                   {"-i", "de_DE", "-f", "UTF-8", locales + "/de_DE.UTF-8"}),
                 0);
        qputenv("LOCPATH", locales.toUtf8());
        QVERIFY(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr);
        QLocale::setDefault(QLocale(QLocale::German));
        const auto restore = qScopeGuard([] {
            std::setlocale(LC_ALL, "C.UTF-8");
            QLocale::setDefault(QLocale::c());
            qunsetenv("LOCPATH");
        });

        driver.drop(driver.scratch().write("job.yaml", Driver::tinyJob().toYaml()));
        driver.find<QAbstractButton>("launch");
        driver.type("name", "$(exit 1) 'a' `b`");
        driver.type("training.learning_rate", "9.8e-2");
        driver.click("copyCommand");
        const QString command = QApplication::clipboard()->text().replace(
            siblingProgram("lathe").c_str(), siblingProgram("../../bin/lathe").c_str());
        QProcess shell;
        shell.start("sh", {"-c", "LC_ALL=C " + command});
        QVERIFY(shell.waitForFinished(patience));
        driver.click("launch");
        QTRY_COMPARE(driver.workspace().list().size(), 2U);

        const std::vector<RunSummary> runs = driver.workspace().list();
        const RunFolder fromWindow(runs[0].folder);
        const RunFolder fromShell(runs[1].folder);
        QCOMPARE(runs[1].labels.name, "$(exit 1) 'a' `b`");
        QCOMPARE(readFile(fromWindow.configFile()), readFile(fromShell.configFile()));
        QVERIFY(fromWindow.record().fingerprint == fromShell.record().fingerprint);
        QVERIFY(fromWindow.record().fingerprint["training.learning_rate"] == 0.098);
    }
};

int runNewRunTests()
{
    NewRunTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "new_run_test.moc"

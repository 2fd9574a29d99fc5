#include "driver.h"

#include "system/file_lock.h"

#include <QProcess>

#include <clocale>

namespace lathe::test {

class FaultsTest : public QObject {
    Q_OBJECT

private slots:
    void aNewWindowAnswersWhileTheRegistryIsLocked()
    {
        Driver driver;
        const Job job = Job::parse("{job: command, command: 'true', directory: ., name: '=1+1'}",
                                   "job", driver.scratch().path());
        const RunSummary first = driver.runToEnd(job);
        // SQLite's own locks are on bytes of this file, so it finds the database busy.
        const FileLock lock = FileLock::acquire(driver.workspace().location() / "registry.sqlite");
        driver.reopen();
        driver.workspace().label(first.id, {.name = "a'; --"});
        QCOMPARE(driver.runToEnd(job).state, RunState::Finished);
        auto* table = driver.find<QTableView>("runs");
        QTRY_COMPARE(table->model()->rowCount(), 2);
        QCOMPARE(shownAt(table, 0, 1), "=1+1");
        QTRY_COMPARE(shownAt(table, 1, 1), "a'; --");
    }

    void aTableOfNumbersReadsTheSameUnderAGermanLocale()
    {
        Driver driver;
        std::string table = "size,weight,label\n";
        for (int row = 0; row < 40; ++row)
            table += std::to_string(row) + ".5," + (row % 3 == 0 ? "9.8e-2,a\n" : "1.25,b\n");
        driver.scratch().write("rows.csv", table);
        const Path job = driver.scratch().write(
            "job.yaml", "job: classifier\ndata: {train: rows.csv}\ntraining: {max_steps: 2}\n"
                        "compute: {device: cpu, threads: 1}\n");
        const RunFolder plain(driver.runToEnd(Job::read(job)).folder);

        const QString locales = driver.scratch().path().c_str();
        QCOMPARE(QProcess::execute("localedef",
                                   {"-i", "de_DE", "-f", "UTF-8", locales + "/de_DE.UTF-8"}),
                 0);
        qputenv("LOCPATH", locales.toUtf8());
        const auto restore = qScopeGuard([] {
            std::setlocale(LC_ALL, "C.UTF-8");
            QLocale::setDefault(QLocale::c());
            qunsetenv("LOCPATH");
        });
        QVERIFY(std::setlocale(LC_ALL, "de_DE.UTF-8") != nullptr);
        QLocale::setDefault(QLocale(QLocale::German));
        driver.drop(job);
        driver.click("launch");
        QTRY_COMPARE(driver.workspace().list().size(), 2U);
        QTRY_COMPARE(driver.workspace().list()[0].state, RunState::Finished);
        const RunFolder german(driver.workspace().list()[0].folder);
        QVERIFY(german.record().fingerprint == plain.record().fingerprint);
        QCOMPARE(readFile(german.output() / "model.safetensors"),
                 readFile(plain.output() / "model.safetensors"));
    }
};

int runFaultsTests()
{
    FaultsTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "faults_test.moc"

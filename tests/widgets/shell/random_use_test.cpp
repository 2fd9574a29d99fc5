#include "monkey.h"

#include <QDesktopServices>
#include <QDir>
#include <QSettings>

namespace lathe::test {
namespace {

/// Creates runs of several jobs and states, and returns one of each thing that a user might drop.
std::vector<Path> furnish(Driver& driver)
{
    const Scratch& scratch = driver.scratch();
    std::string rows = "size,colour,label\n";
    for (int i = 0; i < 60; ++i)
        rows += std::to_string(i * 37 % 61) + (i % 3 == 0 ? ",red,a\n" : ",blue,b\n");
    const Path table = scratch.write("train.csv", rows);
    const Path job = scratch.write(
        "job.yaml", "{job: classifier, data: {train: train.csv}, training: {epochs: 3}, "
                    "compute: {device: cpu, threads: 1}}");
    const RunSummary pairs = driver.runToEnd(Driver::tinyJob());
    const RunSummary classes = driver.runToEnd(Job::read(job));
    driver.runToEnd(
        Job::parse("{job: command, command: 'false', directory: .}", "job", scratch.path()));
    driver.workspace().queue({.paused = true}); // what the monkey launches only waits
    return {table,
            job,
            pairs.folder / "output",
            pairs.folder / "output/model.safetensors",
            classes.folder / "output",
            classes.folder / "output/lathe_meta.yaml",
            modelsFolder() / "test.csv",
            modelsFolder() / "bert/tokenizer.json",
            scratch.write("script.py", "print(1)\n"),
            scratch.write("lines.txt", "One sentence.\nAnother one.\n"),
            scratch.write("cyrillic.csv", "name,label\n\xF7\xE0\xE9,1\n\xE4\xEE\xEC,0\n"),
            scratch.write("empty.csv", ""),
            scratch.write("broken.yaml", "job: [classifier"),
            scratch.write("bytes.bin", std::string("\0\1\2\xFF", 4)),
            scratch.write("logs/metrics.csv", "step,loss\n0,1\n1,0.5\n").parent_path(),
            scratch / "missing.csv"};
}

} // namespace

class RandomUseTest : public QObject {
    Q_OBJECT

public slots:
    void openNothing(const QUrl&) {}

private slots:
    void anExceptionInAHandlerIsShownAndTheWindowGoesOn()
    {
        Driver driver;
        auto* button = driver.find<QAbstractButton>("rail.compare");
        connect(button, &QAbstractButton::clicked, [] { throw std::out_of_range("no such row"); });
        driver.click("rail.compare");
        QVERIFY(driver.bannerText("windowBanner").contains("no such row"));
        QCOMPARE(std::exchange(handlerFailures(), {}), QStringList{"no such row"});
        driver.click("rail.new");
        driver.type("name", "still here");
        QCOMPARE(driver.find<QLineEdit>("name")->text(), "still here");
    }

    /// LATHE_RANDOM_SEED and LATHE_RANDOM_ROUNDS make it a longer campaign.
    void randomUseOfEveryPageThrowsNothing()
    {
        const QString folder = QDir::currentPath();
        Driver driver;
        QDir::setCurrent(driver.scratch().path().c_str());
        QDesktopServices::setUrlHandler("file", this, "openNothing");
        qputenv("HF_HUB_OFFLINE", "1");
        const auto restore = qScopeGuard([&] {
            QDir::setCurrent(folder);
            QDesktopServices::unsetUrlHandler("file");
            qunsetenv("HF_HUB_OFFLINE");
            QSettings().clear();
        });
        Monkey monkey(driver, qEnvironmentVariableIntValue("LATHE_RANDOM_SEED"), furnish(driver));
        const int rounds = std::max(4, qEnvironmentVariableIntValue("LATHE_RANDOM_ROUNDS"));
        for (int round = 0; round < rounds; ++round) {
            for (const char* page : {"runs", "new", "compare", "tokenizers", "checkpoints"}) {
                driver.click(QString("rail.") + page);
                monkey.play(30);
                QVERIFY2(handlerFailures().isEmpty(),
                         qPrintable(handlerFailures().join('\n') + "\nafter " +
                                    monkey.actions().last(20).join("; ")));
            }
        }
        QVERIFY(monkey.actions().size() > rounds * 100);
        QVERIFY(driver.window().isVisible());
    }
};

int runRandomUseTests()
{
    RandomUseTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "random_use_test.moc"

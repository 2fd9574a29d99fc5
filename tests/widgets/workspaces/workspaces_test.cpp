#include "driver.h"

#include "system/process.h"
#include "widgets/workspaces/server_names.h"

#include <QMenu>
#include <QProcess>
#include <QPushButton>
#include <QSemaphore>
#include <QThreadPool>

#include <pwd.h>
#include <unistd.h>

namespace lathe::test {
namespace {

/// The entry with that text in the status bar's menu, or with `forgets` in its submenu. Null if
/// there is none.
QAction* workspaceEntry(Driver& driver, const WorkspaceAddress& address, bool forgets = false)
{
    QMenu* menu = driver.find<QPushButton>("workspaceMenu")->menu();
    emit menu->aboutToShow();
    const QList<QAction*> actions = (forgets ? menu->findChild<QMenu*>() : menu)->actions();
    const auto found = std::ranges::find(actions, workspaceTitle(address), &QAction::text);
    return found == actions.end() ? nullptr : *found;
}

} // namespace

class WorkspacesTest : public QObject {
    Q_OBJECT

private slots:
    void workspacesAreSwitchedRememberedAndForgotten()
    {
        Driver driver;
        driver.runToEnd(Job::parse("{job: command, command: 'true', directory: ., name: first}",
                                   "job", driver.scratch().path()));
        driver.click("rail.new");
        driver.type("name", "a draft");
        driver.drop(modelsFolder() / "bert/tokenizer.json");
        QTRY_VERIFY(driver.textOf("factsLeft").contains("vocabulary"));

        const WorkspaceAddress other{.folder = driver.scratch() / "other"};
        driver.window().switchTo(other);
        driver.find<QAbstractButton>("tryExample");
        QVERIFY(driver.window().windowTitle().startsWith(workspaceTitle(other)));
        driver.click("rail.tokenizers");
        for (int step = 0; step < 2; ++step) { // listing the tokenizers, then opening the last one
            QThreadPool::globalInstance()->waitForDone();
            QCoreApplication::processEvents();
        }
        QCOMPARE(driver.find<QLineEdit>("locationLeft")->text(), "");
        driver.click("rail.new");
        QCOMPARE(driver.find<QLineEdit>("name")->text(), "");
        QVERIFY(workspaceEntry(driver, other, true) == nullptr);

        workspaceEntry(driver, driver.address())->trigger();
        QTRY_COMPARE(driver.textOf("runName"), "first");
        driver.click("rail.new");
        QCOMPARE(driver.find<QLineEdit>("name")->text(), "a draft");
        driver.click("rail.tokenizers");
        QTRY_VERIFY(driver.textOf("factsLeft").contains("vocabulary"));
        QVERIFY((WorkspaceList::remembered() == std::vector{driver.address(), other}));

        workspaceEntry(driver, other, true)->trigger();
        driver.reopen();
        QTRY_COMPARE(driver.textOf("runName"), "first");
        QVERIFY(workspaceEntry(driver, other) == nullptr);
    }

    void aWorkspaceThatCannotBeOpenedHasNoPages()
    {
        Driver driver(false);
        const Path file = driver.scratch().write("file", "");
        driver.openWindow({.folder = file});
        QTRY_VERIFY(driver.bannerText("openingBanner").contains("is not a folder"));
        QVERIFY(!driver.window().findChild<QAbstractButton*>("rail.new")->isEnabled());
        driver.drop(driver.scratch().write("job.yaml", "{job: corpus, name: waited}"));
        std::filesystem::remove(file);
        driver.click("retryOpening");
        QTRY_COMPARE(driver.find<QLineEdit>("name")->text(), "waited");
    }

    void aServerIsNamedInManyWays()
    {
        const auto typed = [](const char* server, const char* folder = "", const char* port = "") {
            return fromStd(typedAddress(server, folder, port).text());
        };
        QCOMPARE(typed(" gpubox "), "ssh://gpubox");
        QCOMPARE(typed("ssh me@gpubox", "my runs/", "2222"), "ssh://me@gpubox:2222/~/my runs");
        QCOMPARE(typed("gpubox:2222", "/data/$x"), "ssh://gpubox:2222/data/$x");
        QCOMPARE(typed("me@gpubox:~/work"), "ssh://me@gpubox/~/work");
        QCOMPARE(typed("ssh://[::1]:22/srv"), "ssh://[::1]:22/srv");
        for (const char* bad : {"", "-oProxyCommand=x", "a b", "gpubox:99999"})
            QVERIFY2(!refusal([&] { typed(bad); }).empty(), bad);
        QVERIFY(!refusal([&] { typed("gpubox", "", "ssh"); }).empty());

        const Scratch scratch;
        scratch.write("more/lab", "host=cluster # the lab's\nInclude config\n");
        const Path config = scratch.write(
            "config",
            "Include more/*\nHost gpubox \"old\" *.lab !x\n  HostName 10.0.0.1\nHost *\n");
        QCOMPARE(configuredHosts(config.c_str()), QStringList({"gpubox", "old", "cluster"}));
    }

    void tasksThatWaitNeitherPileUpNorHoldUpOthers()
    {
        const auto gate = std::make_shared<QSemaphore>();
        const auto started = std::make_shared<std::atomic<int>>();
        std::array<Background, 40> stuck;
        std::vector<int> delivered;
        for (int round = 0; round < 10; ++round) {
            for (Background& work : stuck)
                work.run(
                    [=](const Progress&) {
                        ++*started;
                        gate->acquire();
                    },
                    [&delivered, round] { delivered.push_back(round); });
        }
        Background actions;
        QString order;
        for (const char* name : {"a", "b", "c", "d", "e"})
            actions.append([](const Progress&) {}, [&order, name] { order += name; });
        QTRY_COMPARE(order, "abcde");
        QTRY_COMPARE(started->load(), 3 * 40);
        gate->release(1000);
        QTRY_COMPARE(delivered, std::vector(40, 9));
    }

    void theStatusBarSaysWhoElseHoldsGpuMemory()
    {
        // Only a new process can be given another NVML.
        if (!qEnvironmentVariableIsSet("FAKE_GPUS")) {
            const Scratch scratch;
            QCOMPARE(QProcess::execute(
                         "env", {fromStd("FAKE_GPUS=" + (scratch / "gpus").string()),
                                 fromStd("FAKE_GPU_PROCESSES=" + (scratch / "processes").string()),
                                 fromStd("LD_LIBRARY_PATH=" + siblingProgram("../nvml").string()),
                                 QString("LATHE_TEST_ONLY=") + QTest::currentTestFunction(),
                                 QCoreApplication::applicationFilePath(), "workspaces"}),
                     0);
            return;
        }
        QProcess colleague;
        const passwd* nobody = geteuid() == 0 ? getpwnam("nobody") : nullptr;
        colleague.setChildProcessModifier(
            [nobody] { std::ignore = nobody != nullptr ? setuid(nobody->pw_uid) : 0; });
        colleague.start("cat", QStringList());
        QVERIFY(colleague.waitForStarted());
        const auto end = qScopeGuard([&] {
            colleague.kill();
            colleague.waitForFinished();
        });
        replaceFile(environmentVariable("FAKE_GPUS"),
                    "80 42\n80 0\n80 0\n80 0\n80 0\n80 0\n80 0\n80 0\n");
        // No process has the last id, as when /proc hides other users.
        replaceFile(environmentVariable("FAKE_GPU_PROCESSES"),
                    QString("0 %1 2\n0 %2 30\n0 99999999 10\n")
                        .arg(getpid())
                        .arg(colleague.processId())
                        .toStdString());

        Driver driver(false);
        const QString details = driver.find<QLabel>("device1")->toolTip().replace(QChar::Nbsp, ' ');
        QVERIFY2(details.contains("you (2") && details.contains("unknown user ("),
                 qPrintable(details));
        // In a container, a process that has not loaded the driver cannot be the one that NVML
        // means.
        const bool isHost =
            std::filesystem::read_symlink("/proc/self/ns/pid") == "pid:[4026531836]";
        const QString others = driver.textOf("otherGpuUsers");
        QVERIFY2(others.startsWith(isHost && nobody != nullptr ? "Shared with nobody, unknown user"
                                                               : "Shared with unknown user"),
                 qPrintable(others));
        QVERIFY(driver.window().minimumSizeHint().width() <= 1280);
    }
};

int runWorkspacesTests()
{
    WorkspacesTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "workspaces_test.moc"

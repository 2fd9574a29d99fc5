#include "driver.h"

#include "base/random.h"
#include "widgets/common/notices.h"

#include <QApplication>
#include <QDialog>
#include <QProcess>
#include <QSettings>
#include <QSlider>
#include <QThreadPool>
#include <QTreeWidget>

namespace lathe::test {
namespace {

Path relayFolder()
{
    return environmentVariable("LATHE_TEST_RELAY");
}

/// The link is "cut" or in a "freeze" for as long as this lives.
class BrokenLink {
public:
    explicit BrokenLink(const char* how) : m_file(relayFolder() / how) { replaceFile(m_file, ""); }
    ~BrokenLink() { std::filesystem::remove(m_file); }
    BrokenLink(const BrokenLink&) = delete;
    BrokenLink& operator=(const BrokenLink&) = delete;

private:
    Path m_file;
};

/// The bytes that have crossed the link, in both directions.
std::uint64_t relayedBytes()
{
    std::uint64_t bytes = 0;
    for (const auto& entry : std::filesystem::directory_iterator(relayFolder())) {
        std::array<std::uint64_t, 2> counts{};
        if (entry.path().filename().native().starts_with("bytes-"))
            readFile(entry).copy(reinterpret_cast<char*>(counts.data()), sizeof counts);
        bytes += counts[0] + counts[1];
    }
    return bytes;
}

void awaitPolls(Driver& driver, int count)
{
    const QObject listener;
    QObject::connect(driver.window().workspaces().current()->feed(), &RunFeed::polled, &listener,
                     [&] { --count; });
    QTRY_VERIFY(count <= 0);
}

bool isOutOfTouch(Driver& driver)
{
    return driver.window().findChild<QFrame*>("linkBanner")->isVisible();
}

void enterPath(Driver& driver, const QString& path)
{
    driver.type("pickPath", path);
    QTest::keyClick(driver.find<QLineEdit>("pickPath"), Qt::Key_Return);
}

void clickEntry(Driver& driver, const QString& name, Qt::KeyboardModifiers keys = {})
{
    auto* list = driver.find<QTreeWidget>("folderList");
    QTRY_VERIFY(!list->findItems(name, Qt::MatchExactly).isEmpty());
    QTreeWidgetItem* item = list->findItems(name, Qt::MatchExactly).front();
    list->scrollToItem(item);
    QTest::mouseClick(list->viewport(), Qt::LeftButton, keys, list->visualItemRect(item).center());
}

/// Clicks a button that opens the picker, and does `pick` in it.
void withPicker(Driver& driver, QAbstractButton* button, const std::function<void()>& pick)
{
    QTimer::singleShot(0, &driver.window(), [&] {
        auto* picker = driver.find<QDialog>("filePicker");
        pick();
        if (QTest::currentTestFailed())
            picker->reject();
    });
    QTest::mouseClick(button, Qt::LeftButton);
}

/// Downloads with that button into a new folder of the test's own, which it returns.
Path downloadWith(Driver& driver, const char* button, const char* banner)
{
    withPicker(driver, driver.find<QAbstractButton>(button), [&] {
        driver.type("pickName", "mine");
        driver.type("pickPath", fromStd(driver.scratch().path()));
        driver.click("pickAccept");
    });
    std::ignore = QTest::qWaitFor(
        [&] { return driver.bannerText(banner).startsWith("Downloaded"); }, patience);
    return driver.scratch() / "mine";
}

bool holdsFileNamed(const Path& folder, const std::string& name)
{
    return std::ranges::any_of(std::filesystem::recursive_directory_iterator(folder),
                               [&](const auto& entry) { return entry.path().filename() == name; });
}

} // namespace

class ServerTest : public QObject {
    Q_OBJECT

private slots:
    void aUserConnectsTrainsComesBackAndDownloadsTheModel()
    {
        Driver driver(false);
        driver.click("connectToServer");
        driver.type("connectServer", "-gpubox");
        driver.click("connect");
        QVERIFY(driver.bannerText("connectBanner").contains("hyphen"));
        driver.type("connectServer", "gpubox");
        QTest::keyClick(driver.find<QLineEdit>("connectServer"), Qt::Key_Return);
        QTRY_COMPARE(driver.window().windowTitle(), "gpubox – Lathe");

        driver.drop({modelsFolder() / "train.csv", modelsFolder() / "validation.csv"});
        QTRY_COMPARE(driver.find<QLineEdit>("data.train")->text(),
                     fromStd(modelsFolder() / "train.csv"));
        QCOMPARE(driver.textOf("newRunTitle"), "New run on gpubox");
        driver.type("model.source", fromStd(modelsFolder() / "bert"));
        driver.type("training.epochs", "10000");
        driver.click("launch");
        QTRY_VERIFY(!plottedSteps(driver, "validation/f1").empty());

        driver.reopen();
        QTRY_VERIFY(!plottedSteps(driver, "train/loss").empty());
        const double seen = plottedSteps(driver, "train/loss").back();
        QTRY_VERIFY(plottedSteps(driver, "train/loss").back() > seen);
        driver.click("stop");
        driver.find<QAbstractButton>("resume");
        const RunFeed* feed = driver.window().workspaces().current()->feed();
        const RunSummary stopped = feed->runs().at(0);
        driver.click("resume");
        QTRY_VERIFY(plottedSteps(driver, "train/loss").back() >
                    static_cast<double>(stopped.progress.step));
        driver.click("stop");
        driver.find<QAbstractButton>("resume");

        driver.click("rail.checkpoints");
        const Path copy = downloadWith(driver, "downloadCheckpoint", "checkpointDownloads");
        const auto entries = feed->workspace()->checkpoints(stopped.id);
        const Path best = std::ranges::find(entries, true, &CheckpointEntry::isBest)->folder;
        QVERIFY(best.native().starts_with(environmentVariable("LATHE_TEST_SERVER_HOME")));
        QVERIFY(readFile(copy / "model.safetensors") == readFile(best / "model.safetensors"));
        QVERIFY(driver.workspace().list().empty());
    }

    void aFinishedRunIsDownloadedAndAnIdleWindowIsQuiet()
    {
        Driver driver;
        const RunSummary run = driver.runToEnd(Driver::tinyJob());
        const Path copy = downloadWith(driver, "downloadOutput", "runDownloads");
        QVERIFY(readFile(copy / "model.safetensors") ==
                readFile(run.folder / "output/model.safetensors"));

        const auto bytesPerPoll = [&] {
            QThreadPool::globalInstance()->waitForDone();
            awaitPolls(driver, 2);
            QThreadPool::globalInstance()->waitForDone();
            const std::uint64_t before = relayedBytes();
            awaitPolls(driver, 5);
            return (relayedBytes() - before) / 5;
        };
        constexpr std::uint64_t most = 600; // 1.5 kB/s
        for (const int tab : {3, 2, 1, 0}) {
            driver.openTab("runTabs", tab);
            QTRY_VERIFY(bytesPerPoll() < most);
        }
        driver.openTab("runTabs", 1);
        auto* slider = driver.find<QSlider>("threshold");
        const std::uint64_t beforeSliding = relayedBytes();
        for (int place = 0; place <= slider->maximum(); ++place) {
            slider->setValue(place);
            QThreadPool::globalInstance()->waitForDone();
        }
        QVERIFY(slider->maximum() > 20 && relayedBytes() - beforeSliding < 5 * most);
        for (const char* page : {"rail.compare", "rail.checkpoints"}) {
            driver.click(page);
            if (QString(page) == "rail.compare")
                driver.click("pickAll");
            QTRY_VERIFY(bytesPerPoll() < most);
        }
    }

    void aStopWaitsForACutLinkAndTheWindowCatchesUp()
    {
        Driver driver;
        const RunSummary gone = driver.runToEnd(Driver::tinyJob("training.max_steps: 1"));
        const RunSummary run =
            driver.workspace().launch(Driver::tinyJob("training.epochs: 10000"), {}, {});
        driver.window().showRun(run.id);
        const auto* table = driver.find<QTableView>("runs");
        QTRY_VERIFY(driver.textOf("runStatus").startsWith(fromStd(run.id)));
        QTRY_VERIFY(!plottedSteps(driver, "train/loss").empty());
        {
            const BrokenLink link("cut");
            QVERIFY(driver.bannerText("linkBanner").startsWith("Out of touch with gpubox since"));
            auto* stop = driver.find<QAbstractButton>("stop");
            driver.click("stop");
            QTRY_VERIFY(driver.bannerText("linkBanner").contains("Your stop has not arrived"));
            QCOMPARE(stop->text(), "Waiting to stop…");
            QTimer::singleShot(0, [] { QApplication::activeModalWidget()->close(); });
            QVERIFY(!driver.window().close());
            std::filesystem::remove_all(gone.folder);
            const auto stepNow = [&] {
                return readRunSummary(RunFolder(run.folder)).progress.step;
            };
            const std::int64_t before = stepNow();
            QTRY_VERIFY(stepNow() > before);
            QCOMPARE(table->model()->rowCount(), 2);
            QVERIFY(!plottedSteps(driver, "train/loss").empty());
        }
        driver.find<QAbstractButton>("resume");
        QVERIFY(!isOutOfTouch(driver));
        QTRY_COMPARE(table->model()->rowCount(), 1);
        const auto last = static_cast<double>(driver.workspace().summary(run.id).progress.step);
        QTRY_COMPARE(plottedSteps(driver, "train/loss").back(), last);
        const std::vector<double> steps = plottedSteps(driver, "train/loss");
        QVERIFY(std::ranges::adjacent_find(steps, std::greater_equal<>()) == steps.end());
    }

    void aFrozenLinkIsNoticedAndHoldsUpNoOtherWorkspace()
    {
        Driver driver;
        driver.runToEnd(Driver::tinyJob("training.max_steps: 1\nname: there"));
        QTRY_COMPARE(driver.textOf("runName"), "there");
        {
            const BrokenLink link("freeze");
            QVERIFY(driver.bannerText("linkBanner").contains("Reconnecting"));
            QCOMPARE(driver.textOf("runName"), "there");
            driver.window().switchTo({.folder = driver.scratch() / "here"});
            driver.find<QAbstractButton>("tryExample");
            driver.drop(
                driver.scratch().write("logs/metrics.csv", "step,loss\n0,1\n").parent_path());
            QTRY_VERIFY(driver.textOf("runName").endsWith("logs"));
            QVERIFY(!isOutOfTouch(driver));
            driver.window().switchTo(driver.address());
            QTRY_VERIFY(isOutOfTouch(driver));
        }
        QTRY_COMPARE(driver.textOf("runName"), "there");
        QVERIFY(!isOutOfTouch(driver));
    }

    void aWindowThatCannotConnectActsOnNothingAndCloses()
    {
        Driver driver;
        {
            const BrokenLink link("cut");
            driver.openWindow(driver.address());
            driver.find<QAbstractButton>("retryOpening");
            QVERIFY(driver.bannerText("openingBanner").contains("gpubox"));
            QVERIFY(!driver.window().workspaces().current());
        }
        driver.click("retryOpening");
        driver.find<QAbstractButton>("tryExample");

        const BrokenLink link("cut");
        QTRY_VERIFY(isOutOfTouch(driver));
        driver.click("rail.tokenizers");
        driver.openWindow({.folder = driver.scratch() / "here"});
        QVERIFY(QThreadPool::globalInstance()->waitForDone(patience));
    }

    void thePickerBrowsesBothMachines()
    {
        Driver driver;
        const Path folder = driver.workspaceFiles() / "my <data>";
        createFolders(folder / "zoo");
        for (int i = 0; i < 1200; ++i)
            replaceFile(folder / ("part-" + std::to_string(1000 + i) + ".txt"), "A line.\n",
                        Sync::No);
        replaceFile(folder / ".hidden", "");
        driver.click("useOwnData");
        driver.click("corpus");
        withPicker(driver, driver.find<QAbstractButton>("addFiles"), [&] {
            const auto* path = driver.find<QLineEdit>("pickPath");
            auto* list = driver.find<QTreeWidget>("folderList");
            QTRY_COMPARE(path->text(), qEnvironmentVariable("LATHE_TEST_SERVER_HOME"));
            enterPath(driver, "nowhere");
            QTRY_VERIFY(driver.bannerText("pickBanner").contains("does not exist"));
            enterPath(driver, fromStd(folder / "zoo"));
            QTRY_VERIFY(!path->isModified());
            driver.click("pickUp");
            QTRY_COMPARE(list->topLevelItemCount(), 999);
            list->scrollToBottom();
            QTRY_COMPARE(list->topLevelItemCount(), 1201);
            QCOMPARE(list->topLevelItem(0)->text(0), "zoo");
            clickEntry(driver, "part-1000.txt");
            clickEntry(driver, "part-2199.txt", Qt::ControlModifier);
            driver.click("pickAccept");
        });
        const Path local = driver.scratch().write("mine.txt", "One more.\n");
        withPicker(driver, driver.find<QAbstractButton>("addFiles"), [&] {
            driver.click("pickLocal");
            enterPath(driver, fromStd(local));
        });
        const QStringList lines =
            driver.find<QPlainTextEdit>("data.sources")->toPlainText().split('\n');
        QCOMPARE(lines.size(), 3);
        QVERIFY(lines[1].contains(fromStd("remote:" + (folder / "part-2199.txt").string())));
        QCOMPARE(lines[2], fromStd(local));
        QTRY_VERIFY(driver.textOf("checkSummary").startsWith("3 input rows"));
        QVERIFY(!holdsFileNamed(driver.workspace().location(), "part-1000.txt"));
    }

    void aPathThatIsBeingTypedIsNotUploaded()
    {
        Driver driver;
        const Path notes = driver.scratch().write("private", "left,right,label\na,b,1\n");
        const Path pairs =
            driver.scratch().write("private-no-more.csv", "left,right,label\na,b,maybe\n");
        driver.drop(driver.scratch().write("job.yaml", Driver::tinyJob().toYaml()));
        driver.find<QAbstractButton>("launch");
        driver.type("data.train", fromStd(notes));
        awaitPolls(driver, 3);
        driver.window().switchTo({.folder = driver.scratch() / "here"});
        driver.find<QAbstractButton>("connectToServer");
        driver.window().switchTo(driver.address());
        QTRY_VERIFY(driver.window().windowTitle().startsWith("gpubox"));
        driver.click("rail.new");
        awaitPolls(driver, 3);
        QVERIFY(driver.bannerText("checkBanner").contains("finished typing"));
        auto* line = driver.find<QLineEdit>("data.train");
        QTest::keyClicks(line, "-no-more.csv");
        driver.window().activateWindow();
        QTest::mouseClick(driver.find<QLineEdit>("name"), Qt::LeftButton);
        QTRY_VERIFY(driver.bannerText("checkBanner").contains(fromStd(pairs)));
        QVERIFY(holdsFileNamed(driver.workspace().location(), pairs.filename()));
        QVERIFY(!holdsFileNamed(driver.workspace().location(), notes.filename()));
    }

    void anUploadShowsItsProgressAndCanBeCancelled()
    {
        Driver driver;
        Random random{1};
        std::string text;
        while (text.size() < 2'000'000)
            text += "Sentence " + std::to_string(random.below(1'000'000'000)) + ".\n";
        replaceFile(relayFolder() / "shape", "0 2000000");
        driver.reopen();
        std::filesystem::remove(relayFolder() / "shape");
        driver.click("useOwnData");
        driver.click("corpus");
        driver.drop(driver.scratch().write("long.txt", text));
        QTRY_VERIFY(driver.bannerText("checkBanner").startsWith("Uploading long.txt"));
        driver.click("bannerButton");
        QThreadPool::globalInstance()->waitForDone();
        QCOMPARE(driver.bannerText("checkBanner"), "The job has not been checked.");
        QVERIFY(!holdsFileNamed(driver.workspaceFiles(), "long.txt"));
        driver.click("bannerButton");
        driver.find<QAbstractButton>("launch");
        QVERIFY(holdsFileNamed(driver.workspaceFiles(), "long.txt"));
    }

    void promptsAreDialogsAlsoAtAReconnection()
    {
        Driver driver(false);
        const Path client = relayFolder().parent_path();
        const Path key = driver.scratch().write("key", readFile(client / "key"));
        permissions(key, std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
        QCOMPARE(QProcess::execute("ssh-keygen",
                                   {"-q", "-p", "-P", "", "-N", "open sesame", "-f", key.c_str()}),
                 0);
        QString config = fromStd(readFile(client / "config"));
        for (const char* name : {"key", "known_hosts"})
            config.replace(fromStd(client / name), fromStd(driver.scratch() / name));
        const QByteArray usual = qgetenv("LATHE_SSH");
        qputenv("LATHE_SSH",
                "ssh -F " +
                    QByteArray(driver.scratch().write("config", config.toStdString()).c_str()));
        const auto restore = qScopeGuard([&] { qputenv("LATHE_SSH", usual); });
        const auto givePassphrase = [&] {
            QTRY_VERIFY(driver.textOf("promptText").contains("passphrase"));
            QCOMPARE(driver.find<QLineEdit>("promptSecret")->echoMode(), QLineEdit::Password);
            driver.type("promptSecret", "open sesame");
            driver.click("promptAgree");
        };

        driver.window().switchTo(
            WorkspaceAddress::parse(environmentVariable("LATHE_TEST_SERVER") + "/asked"));
        QVERIFY(driver.textOf("promptText").contains("SHA256:"));
        driver.click("promptDecline");
        driver.click("connect");
        QVERIFY(driver.textOf("promptText").contains("SHA256:"));
        QVERIFY(!pathExists(driver.scratch() / "known_hosts"));
        driver.click("promptAgree");
        givePassphrase();
        QTRY_COMPARE(driver.window().windowTitle(), "gpubox:~/asked – Lathe");

        {
            const BrokenLink link("cut");
            QTRY_VERIFY(isOutOfTouch(driver));
        }
        driver.click("promptDecline");
        QTRY_VERIFY(driver.bannerText("linkBanner").contains("Press Retry"));
        driver.click("bannerButton");
        givePassphrase();
        QTRY_VERIFY(!isOutOfTouch(driver));
        QSettings settings;
        settings.sync();
        QVERIFY(readFile(settings.fileName().toStdString()).find("sesame") == std::string::npos);
    }
};

int runServerTests()
{
    ServerTest test;
    return hasTestServer() ? runSuite(test) : 0;
}

} // namespace lathe::test

#include "server_test.moc"

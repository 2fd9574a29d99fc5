#include "driver.h"

#include "safetensors/arrays.h"
#include "widgets/checkpoints/artifact_view.h"
#include "widgets/plot/plot.h"

#include <QDialog>
#include <QPlainTextEdit>
#include <QPushButton>

#include <numeric>

namespace lathe::test {
namespace {

QTreeWidgetItem* itemCalled(const QTreeWidget* tree, const QString& start)
{
    return tree->findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive).value(0);
}

void clickItem(QTreeWidget* tree, const QString& start, Qt::KeyboardModifiers keys = {})
{
    QTRY_VERIFY(itemCalled(tree, start) != nullptr);
    QTest::mouseClick(tree->viewport(), Qt::LeftButton, keys,
                      tree->visualItemRect(itemCalled(tree, start)).center());
}

} // namespace

class CheckpointsTest : public QObject {
    Q_OBJECT

private slots:
    void aRunsCheckpointsAreBrowsedPinnedComparedAndDeleted()
    {
        Driver driver;
        Job job = Driver::tinyJob("name: <b>tiny</b>\n");
        job.set("training.checkpoint_every", 2, {});
        const std::string id = driver.workspace().launch(job, {.stopAt = 4}, {}).id;
        driver.find<QAbstractButton>("resume");
        driver.click("rail.checkpoints");
        auto* tree = driver.find<QTreeWidget>("checkpointTree");
        QTRY_COMPARE(driver.textOf("artifactTitle"), "<b>tiny</b>, step 4");
        const auto* tensors = driver.find<QTableView>("tensors");
        QTRY_COMPARE(shownAt(tensors, 0, 7), "finite");
        const auto* histogram = driver.find<Plot>("histogram");
        QTRY_VERIFY(!histogram->data().curves.empty());
        const std::vector<double> counts = listOf(histogram->data().curves[0].y);
        QCOMPARE(std::reduce(counts.begin(), counts.end()), 32.0);
        driver.openTab("artifactTabs", 1);
        QTRY_COMPARE(driver.textOf("verdict"), "Every check has passed.");
        driver.openTab("artifactTabs", 2);
        QVERIFY(driver.find<QPlainTextEdit>("sidecarText")->toPlainText().contains("step: 4"));
        QCOMPARE(itemCalled(driver.find<QTreeWidget>("sidecarTree"), "max_length")->text(1), "128");

        clickItem(tree, "step 4");
        clickItem(tree, "step 2", Qt::ControlModifier);
        const auto* changes = driver.find<QTableView>("tensorChanges");
        QTRY_COMPARE(shownAt(changes, 0, 1), "changed");
        driver.openTab("comparisonTabs", 1);
        const auto* differences = driver.find<QTableView>("sidecarDifferences");
        QCOMPARE(shownAt(differences, 0, 0) + shownAt(differences, 0, 1) +
                     shownAt(differences, 0, 2),
                 "step24");

        clickItem(tree, "step 2");
        QTRY_VERIFY(driver.textOf("artifactTitle").endsWith("step 2"));
        driver.click("pin");
        QTRY_VERIFY(itemCalled(tree, "step 2 · pinned") != nullptr);
        driver.click("deleteCheckpoint");
        QVERIFY(static_cast<Banner*>(driver.find<QFrame>("artifactBanner"))
                    ->text()
                    .contains("is pinned"));
        driver.click("bannerButton");
        driver.click("pin");
        QTRY_VERIFY(itemCalled(tree, "step 2 · pinned") == nullptr);
        driver.click("deleteCheckpoint");
        QTRY_VERIFY(itemCalled(tree, "step 2") == nullptr);
        driver.click("bannerButton");
        QTRY_VERIFY(itemCalled(tree, "step 2") != nullptr);

        File::openToAppend(driver.workspace().summary(id).folder / "checkpoints/step-00000002" /
                           "optimizer.safetensors")
            .write("x");
        QTRY_COMPARE(itemCalled(tree, "step 2")->text(3), "damaged");
        QTRY_COMPARE(itemCalled(tree, "step 4")->text(3), "intact");
        driver.click("resumeCheckpoint");
        QTRY_COMPARE(driver.workspace().summary(id).state, RunState::Finished);
    }

    void aModelIsExportedAndForked()
    {
        Driver driver;
        const RunSummary parent = driver.runToEnd(Driver::tinyJob("name: first\n"));
        driver.click("rail.checkpoints");
        QTRY_COMPARE(driver.textOf("artifactTitle"), "first, output");
        driver.window().findChild<ArtifactView*>()->exportTo(driver.scratch() / "exported");
        QTRY_VERIFY(std::filesystem::exists(driver.scratch() / "exported/score.py"));
        driver.click("fork");
        driver.click("launch");
        QTRY_COMPARE(driver.textOf("runName"), "first fork");
        QTRY_COMPARE(driver.workspace().list().front().state, RunState::Finished);
        driver.click("rail.checkpoints");
        clickItem(driver.find<QTreeWidget>("checkpointTree"), "first fork");
        driver.openTab("artifactTabs", 3);
        const auto* lineage = driver.find<QTableView>("lineage");
        QTRY_COMPARE(lineage->model()->rowCount(), 3);
        QCOMPARE(shownAt(lineage, 1, 1), fromStd("first (" + parent.id + ")"));
        QVERIFY(shownAt(lineage, 2, 1).endsWith("/bert"));
    }

    void aDroppedFileShowsItsFaults()
    {
        Driver driver;
        const Path file = driver.scratch() / "odd.safetensors";
        const std::vector<float> values{1, NAN, INFINITY, 3};
        ArrayWriter().add("w", values).write(file);
        driver.drop(file);
        const auto* tensors = driver.find<QTableView>("tensors");
        QTRY_COMPARE(shownAt(tensors, 0, 7), "1 NaN, 1 Inf");
        QCOMPARE(shownAt(tensors, 0, 3), "2");
        File::openToUpdate(file).truncate(20);
        driver.drop(file);
        QTRY_VERIFY(!tensors->isVisible());
        driver.openTab("artifactTabs", 1);
        QTRY_VERIFY(driver.textOf("verdict").contains("not a whole safetensors file"));
    }

    void anNlaSidecarIsCheckedAndWritten()
    {
        Driver driver;
        const Path file = driver.scratch() / "rows.parquet.nla_meta.yaml";
        replaceFile(file, "kind: nla_dataset\nextraction: {d_model: 16}\n"
                          "tokens: {injection_char: '[MASK]', injection_token_id: 4, "
                          "injection_left_neighbor_id: 2,\n"
                          "  injection_right_neighbor_id: 3}\n"
                          "prompt_templates: {av: '[CLS]{injection_char}[SEP]'}\n");
        driver.drop(file);
        QTRY_VERIFY(driver.textOf("verdict").contains("were not checked"));
        const auto enter = [&](const QString& line, const std::string& text) {
            driver.type(line, fromStd(text));
            QTest::keyClick(driver.find<QLineEdit>(line), Qt::Key_Return);
        };
        enter("nlaTokenizer", modelsFolder() / "roberta");
        QTRY_VERIFY(driver.textOf("verdict").startsWith("The first check that fails is “marker”"));
        QCOMPARE(shownAt(driver.find<QTableView>("checks"), 1, 2), "[4]");
        enter("nlaTokenizer", modelsFolder() / "bert");
        driver.choose("nlaRole", 1);
        QTRY_VERIFY(
            driver.textOf("verdict").startsWith("The first check that fails is “injection scale”"));
        enter("nlaScale", "sqrt_d_model");
        QTRY_COMPARE(driver.textOf("verdict"), "Every check has passed.");

        QTimer::singleShot(0, [&] {
            driver.type("lineageFolder", fromStd(driver.scratch() / "v1.5"));
            driver.type("lineageStage", "sft");
            driver.type("lineageBase", "base");
            driver.click("lineageSave");
        });
        driver.click("writeSidecar");
        QTRY_VERIFY(driver.textOf("artifactTitle").endsWith("v1.5"));
        QVERIFY(readFile(driver.scratch() / "v1.5/nla_meta.yaml").find("injection_scale: 4.0") !=
                std::string::npos);
    }
};

int runCheckpointsTests()
{
    CheckpointsTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "checkpoints_test.moc"

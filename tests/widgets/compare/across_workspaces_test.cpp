#include "driver.h"

#include "base/random.h"
#include "logs/event_writer.h"
#include "support/serializing_workspace.h"
#include "system/process.h"
#include "widgets/compare/compare_page.h"
#include "widgets/runs/curves_tab.h"
#include "workspace/open_workspace.h"

#include <QListView>
#include <QSettings>
#include <QThreadPool>
#include <QWheelEvent>

#include <thread>

namespace lathe::test {
namespace {

constexpr int longLogSteps = 30'000;

/// A Compare page by itself, with two local workspaces: "home", the current one, and "lab".
struct TwoWorkspaces {
    Scratch scratch;
    WorkspaceList list{siblingProgram("../../bin").lexically_normal()};
    WorkspaceList::Handle home = list.openLocal(scratch / "home");
    WorkspaceList::Handle lab = list.openLocal(scratch / "lab");
    std::atomic<bool> isLabSilent = false;
    /// "lab" as seen over a wire.
    WorkspaceList::Handle farLab = std::make_shared<OpenWorkspace>(
        lab->address(),
        ServerWorkspace{connectWorkspace(
            [this, workspace = lab->workspace()](const std::string& request, const Progress&) {
                while (isLabSilent)
                    std::this_thread::sleep_for(std::chrono::milliseconds(10));
                return serveRequest(*workspace, request, {});
            },
            "", lab->workspace()->location())});
    std::unique_ptr<ComparePage> page;

    TwoWorkspaces()
    {
        list.setCurrent(home);
        page = std::make_unique<ComparePage>(&list);
        page->resize(1200, 700);
        page->show();
    }

    ~TwoWorkspaces()
    {
        page.reset();
        farLab.reset();
        isLabSilent = false;
        QThreadPool::globalInstance()->waitForDone();
        QSettings().remove("workspaces");
    }

    /// Logs noise between `seed` and `seed` + 1, with a spike and a NaN if there are enough steps.
    EventWriter log(const std::string& name, int seed, int steps) const
    {
        scratch.write(Path(name) / "hparams.yaml", "seed: " + std::to_string(seed));
        EventWriter writer(scratch / name, 0);
        Random random{seed};
        for (int step = 1; step <= steps; ++step)
            writer.add(step, {{"loss", step == 12'345   ? 90
                                       : step == 23'456 ? NAN
                                                        : seed + random.uniform()}});
        return writer;
    }

    PickedRun import(const WorkspaceList::Handle& into, const std::string& name) const
    {
        return listed(into, into->workspace()->import(scratch / name, {}).at(0));
    }

    static PickedRun listed(const WorkspaceList::Handle& place, const std::string& id)
    {
        place->feed()->reload();
        std::ignore = QTest::qWaitFor(
            [&] {
                const RunSummary* run = place->feed()->model()->find(id);
                return run != nullptr && !isActive(run->state);
            },
            patience);
        return {place, id};
    }

    template <typename Widget>
    Widget* find(const char* name) const
    {
        return page->findChild<Widget*>(name);
    }

    /// The curves of the loss, or none yet.
    std::vector<Curve> curves() const
    {
        const auto plots = page->findChildren<Plot*>("loss");
        return plots.isEmpty() ? std::vector<Curve>() : plots.back()->data().curves;
    }

    bool showsPoints(std::size_t count) const
    {
        const std::vector<Curve> all = curves();
        return all.size() == count &&
               std::ranges::none_of(all, [](const Curve& curve) { return curve.x.empty(); });
    }
};

/// Whether each point of `part` is one of `y`, whose values are at the steps from 1 on.
bool isPartOf(const Curve& part, const IndexedValues& y)
{
    for (std::size_t i = 0; i < part.x.size(); ++i) {
        const double real = y[static_cast<std::size_t>(part.x[i]) - 1];
        if (real != part.y[i] && !(std::isnan(real) && std::isnan(part.y[i])))
            return false;
    }
    return !part.x.empty();
}

IndexedValues smoothedBy(double weight, const IndexedValues& values)
{
    Smoother smoother;
    smoother.update(values, weight);
    return smoother.smoothed();
}

void zoomIn(Plot* plot, int turns)
{
    auto* canvas = plot->findChild<QWidget*>("canvas");
    const QPointF at = canvas->rect().center();
    QWheelEvent wheel(at, at, {}, {0, 120 * turns}, Qt::NoButton, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(canvas, &wheel);
}

} // namespace

class AcrossWorkspacesTest : public QObject {
    Q_OBJECT

private slots:
    void aLongCurveOverAWireIsThinnedZoomedSmoothedAndExported()
    {
        const TwoWorkspaces two;
        EventWriter log = two.log("long", 1, longLogSteps);
        const PickedRun far = two.import(two.farLab, "long");
        const auto near = FollowedHistory(far.id).update(*two.lab->workspace(), {}).history;
        const IndexedValues all = near->series().at("loss").values;
        two.page->picker()->setPicked({far});
        QTRY_VERIFY(two.showsPoints(1));
        auto* plot = two.find<Plot>("loss");
        const auto curve = [&] { return plot->data().curves.at(0); };
        QVERIFY(curve().x.size() < longLogSteps / 5);
        QVERIFY(isPartOf(curve(), all));
        QVERIFY(isPartOf(*curve().smoothed, smoothedBy(0.8, all)));
        QTRY_VERIFY(plot->yRange().upper > 90 && plot->markedPoints() == 1);
        two.find<QSlider>("smoothing")->setValue(99);
        QTRY_VERIFY(isPartOf(*curve().smoothed, smoothedBy(0.99, all)));

        zoomIn(plot, 25);
        const AxisRange range = plot->xRange();
        QTRY_COMPARE(std::ranges::count_if(
                         curve().x, [&](double x) { return x > range.lower && x < range.upper; }),
                     qCeil(range.upper) - qFloor(range.lower) - 1);
        QVERIFY(isPartOf(curve(), all));
        log.add(longLogSteps + 1, {{"loss", 0.25}});
        QTRY_COMPARE(curve().y.back(), 0.25);

        plot->exportTo((two.scratch / "loss.csv").c_str());
        QTRY_VERIFY(pathExists(two.scratch / "loss.csv"));
        QCOMPARE(std::ranges::count(readFile(two.scratch / "loss.csv"), '\n'), longLogSteps + 2);
        two.find<QComboBox>("xAxis")->setCurrentIndex(2);
        QTRY_VERIFY(two.showsPoints(1) && curve().x.back() < 1000);
        QCOMPARE(curve().y.back(), 0.25);
        two.find<QTabWidget>("compareTabs")->setCurrentIndex(1);
        QCOMPARE(shownAt(two.find<QTableView>("comparedMetrics"), 0, 1),
                 "0.25 at step " + QString::number(longLogSteps + 1));
    }

    void longSeedsHaveTheirTrueMeanWhereverTheyAre()
    {
        const TwoWorkspaces two;
        two.log("a", 1, longLogSteps);
        two.log("b", 2, longLogSteps);
        const PickedRun a = two.import(two.home, "a");
        two.page->picker()->setPicked({a, two.import(two.home, "b")});
        QTRY_VERIFY(two.showsPoints(1));
        const Curve whole = two.curves()[0];

        const PickedRun farB = two.import(two.farLab, "b");
        two.page->picker()->setPicked({two.import(two.farLab, "a"), farB});
        QTRY_VERIFY(two.showsPoints(1) && two.curves()[0].isThinned());
        const Curve thinned = two.curves()[0];
        QVERIFY(thinned.name.endsWith("a (lab), mean of 2"));
        QVERIFY(isPartOf(thinned, whole.y));
        QVERIFY(isPartOf({.x = thinned.smoothed->x, .y = thinned.smoothed->most},
                         smoothedBy(0.8, whole.most)));

        two.page->picker()->setPicked({a, farB});
        QTRY_VERIFY(two.showsPoints(1) && two.curves()[0].name.endsWith("a (home), mean of 2"));
        QCOMPARE(two.curves()[0].x.size(), whole.x.size());
        QVERIFY(isPartOf(two.curves()[0], whole.y));
    }

    void aSilentWorkspaceHoldsUpNoOther()
    {
        TwoWorkspaces two;
        EventWriter here = two.log("here", 1, 3);
        two.log("there", 1, 5);
        const std::vector runs{two.import(two.farLab, "there"), two.import(two.home, "here")};
        two.isLabSilent = true;
        two.page->picker()->setPicked(runs);
        QTRY_VERIFY(two.showsPoints(1));
        here.add(4, {{"loss", 7}});
        QTRY_COMPARE(two.curves().at(0).y.back(), 7.0);
        two.isLabSilent = false;
        QTRY_VERIFY(two.showsPoints(2));
        QVERIFY(two.curves()[0].name.endsWith("there (lab)"));
        QVERIFY(two.curves()[1].name.endsWith("here (home)"));
    }

    void runsWithOneIdInTwoWorkspacesGetAVerdictAndAReport()
    {
        const TwoWorkspaces two;
        Workspace& home = *two.home->workspace();
        Job job = Driver::tinyJob("name: long\n");
        const PickedRun first = TwoWorkspaces::listed(two.home, home.launch(job, {}, {}).id);
        job.set("name", "short", {});
        job.set("model.max_length", 8, {});
        const PickedRun second = TwoWorkspaces::listed(two.home, home.launch(job, {}, {}).id);
        const RunVerdict together = home.compare({first.id, second.id}, {});
        createFolders(two.scratch / "lab/runs");
        renamePath(two.scratch / "home/runs" / second.id, two.scratch / "lab/runs" / first.id);
        TwoWorkspaces::listed(two.lab, first.id);

        two.page->compare({first.id});
        auto* places = two.find<QComboBox>("pickWorkspace");
        QVERIFY(places->currentText().endsWith("home (1 selected)"));
        emit places->activated(places->findText("lab", Qt::MatchEndsWith));
        QTest::mouseClick(two.find<QPushButton>("pickAll"), Qt::LeftButton);
        QTRY_VERIFY(two.find<Plot>("train/loss") != nullptr &&
                    two.find<Plot>("train/loss")->data().curves.size() == 2);
        auto* tabs = two.find<QTabWidget>("compareTabs");
        tabs->setCurrentIndex(2);
        const auto* options = two.find<QTableView>("comparedOptions");
        QCOMPARE(options->model()->headerData(2, Qt::Horizontal).toString(), "short (lab)");
        tabs->setCurrentIndex(4);
        QTRY_COMPARE(two.find<QLabel>("verdictEvidence")->text(), translated(together.evidence()));
        QVERIFY(two.find<QLabel>("verdictWords")->text().contains("than “long (home)”"));
        QCOMPARE(shownAt(two.find<QTableView>("changedRows"), 0, 5).left(8),
                 fromStd(together.changed.at(0).texts[1].at(0)).left(8));
        QTRY_VERIFY(two.find<QLabel>("secondCaption")->text().contains("tokens truncated"));
        two.page->exportReport(two.scratch / "report.html");
        QTRY_VERIFY(pathExists(two.scratch / "report.html"));
        QVERIFY(fromStd(readFile(two.scratch / "report.html")).contains("“short (lab)”"));
    }

    void theCurvesTabSaysWhyALogIsUnreadable()
    {
        const TwoWorkspaces two;
        two.log("run", 1, 3);
        const PickedRun run = two.import(two.farLab, "run");
        removeFolder(two.scratch / "run");
        CurvesTab tab(two.farLab->workspace());
        tab.showRun(*two.farLab->feed()->model()->find(run.id));
        QTRY_VERIFY(tab.findChild<QLabel*>("advice")->text().contains("is gone"));
    }
};

int runAcrossWorkspacesTests()
{
    AcrossWorkspacesTest test;
    return runSuite(test);
}

} // namespace lathe::test

#include "across_workspaces_test.moc"

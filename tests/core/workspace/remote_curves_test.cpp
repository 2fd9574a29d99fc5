#include "base/random.h"
#include "logs/event_writer.h"
#include "logs/log_follower.h"
#include "stats/curves.h"
#include "support/scratch.h"
#include "support/serializing_workspace.h"
#include "system/process.h"
#include "workspace/api/curve_questions.h"
#include "workspace/api/followed_history.h"
#include "workspace/open_workspace.h"

#include <gmock/gmock.h>

#include <atomic>
#include <cmath>

namespace lathe {
namespace {

using CurveDetail = FollowedHistory::Detail;

/// A reader at one end of a wire whose bytes are counted, and a server that can be replaced.
class RemoteCurves : public testing::Test {
protected:
    RemoteCurves()
    {
        setenv("XDG_CACHE_HOME", (scratch / "cache").c_str(), 1);
        replaceServer();
    }
    ~RemoteCurves() override { setenv("XDG_CACHE_HOME", ownCache.c_str(), 1); }

    void replaceServer()
    {
        server =
            openWorkspace(scratch / "workspace", siblingProgram("../../bin").lexically_normal());
    }

    EventWriter logOf(const std::string& name, std::int64_t lastKeptStep = 0) const
    {
        createFolders(scratch / name);
        return {scratch / name, lastKeptStep};
    }

    std::string import(const std::string& name) { return server->import(scratch / name, {}).at(0); }

    MetricHistory readDirectly(const std::string& name) const
    {
        LogFollower follower({scratch / name});
        follower.update({});
        return follower.history();
    }

    /// Brings `curve` up to date.
    void thin(const CurveView& view, ThinnedCurve& curve)
    {
        curve = remote->inspect(ThinCurves{{{view, curve.hash()}}}).at(0).appliedTo(curve);
    }

    std::size_t bytesOf(const std::function<void()>& action)
    {
        bytes = 0;
        action();
        return bytes;
    }

    std::string ownCache = environmentVariable("XDG_CACHE_HOME");
    test::Scratch scratch;
    std::shared_ptr<Workspace> server;
    std::atomic<std::size_t> bytes = 0;
    std::atomic<std::size_t> largestReply = 0;
    std::atomic<int> reports = 0; ///< of progress, which the server makes when it reads a log
    std::function<void()> beforeCall = [] {};
    std::shared_ptr<Workspace> remote = connectWorkspace(
        [this](const std::string& request, const Progress&) {
            beforeCall();
            std::string reply =
                serveRequest(*server, request, {{}, [this] { return ++reports < 0; }});
            bytes += request.size() + reply.size();
            largestReply = std::max<std::size_t>(largestReply, reply.size());
            return reply;
        },
        "", scratch / "workspace");
};

void logNoise(EventWriter& log, std::int64_t& step, int points, Random& random)
{
    for (int i = 0; i < points; ++i)
        log.add(++step, {{"loss", random.chance(0.001) ? NAN : random.uniform()}});
}

/// What thinning must give: the kept points of the whole lines.
PointTable thinnedDirectly(const SharedList<double>& x, std::vector<IndexedValues> lines,
                           double smoothing, const CurveView& view)
{
    for (IndexedValues& line : lines) {
        Smoother smoother;
        smoother.update(line, smoothing);
        line = smoother.smoothed();
    }
    PointTable table(1 + lines.size());
    for (const std::size_t at : pointsToKeep(x, lines, view.columns, view.zoom)) {
        for (std::size_t i = 0; i < table.size(); ++i)
            table[i].push_back(i == 0 ? x[at] : lines[i - 1][at]);
    }
    return table;
}

std::string summariesIn(const MetricHistory& history)
{
    return encoded(std::pair(history.summaries(), history.lastStep()));
}

} // namespace

TEST_F(RemoteCurves, EachPointArrivesOnceThroughGrowthResumesAndNewServers)
{
    Random random{19};
    std::int64_t step = 0;
    std::optional<EventWriter> log = logOf("run");
    logNoise(*log, step, 4000, random);
    const std::string id = import("run");
    FollowedHistory everyPoint(id);
    FollowedRuns forPlots;
    ThinnedCurve curve;
    beforeCall = [&] { random.chance(0.15) ? replaceServer() : void(); };
    for (int round = 0; round < 60; ++round) {
        const std::size_t choice = random.below(12);
        step -= choice < 3 ? std::min<std::int64_t>(step, 400) : 0; // with or without a marker
        if (choice < 2)
            log = logOf("run", step);
        logNoise(*log, step, static_cast<int>(random.below(250)), random);

        const MetricHistory truth = readDirectly("run");
        const Series& series = truth.series().at("loss");
        const auto whole = everyPoint.update(*remote, {}).history;
        ASSERT_EQ(whole->toCsv(), truth.toCsv()) << round;
        ASSERT_TRUE(std::ranges::equal(whole->series().at("loss").times, series.times));
        const auto plotted = forPlots.update(*remote, {{id, CurveDetail::ForPlots}}, {}).at(id);
        ASSERT_EQ(summariesIn(*plotted.history), summariesIn(truth)) << round;
        ASSERT_EQ(plotted.history->resumes(), truth.resumes());
        ASSERT_EQ(plotted.outlines.size(), series.times.size() > mostPointsUnthinned ? 1U : 0U);

        CurveView view{{id}, "loss", round % 7 == 0, round % 5 == 0 ? 0.99 : 0.6, 50};
        view.zoom = round % 3 == 0 ? std::optional(XRange{1000, 1300}) : std::nullopt;
        thin(view, curve);
        const auto& x = view.isByTime ? series.times : series.steps;
        const auto& y = view.isByTime ? series.valuesByTime() : series.values;
        ASSERT_EQ(encoded(curve.raw), encoded(thinnedDirectly(x, {y}, 0, view))) << round;
        ASSERT_EQ(encoded(curve.smoothed), encoded(thinnedDirectly(x, {y}, view.smoothing, view)));
    }
}

TEST_F(RemoteCurves, ASeriesThatGoesBackTravelsAsATailAlsoFromANewServer)
{
    EventWriter log = logOf("run");
    for (int step = 3000; step > 1; --step)
        log.add(step, {{"loss", step}});
    FollowedHistory followed(import("run"));
    followed.update(*remote, {});
    log.add(1, {{"loss", 7}});
    replaceServer();
    EXPECT_LT(bytesOf([&] { followed.update(*remote, {}); }), 300U);
    EXPECT_EQ(followed.update(*remote, {}).history->toCsv(), readDirectly("run").toCsv());
}

TEST_F(RemoteCurves, EveryPointComesInPagesEvenFromAServerThatKeepsBeingReplaced)
{
    EventWriter log = logOf("run");
    for (int step = 1; step <= 80'000; ++step)
        log.add(step, {{"a", step}, {"b", -step}});
    const std::string id = import("run");
    beforeCall = [&] { replaceServer(); };
    const std::size_t sent = bytesOf([&] {
        EXPECT_EQ(FollowedHistory(id).update(*remote, {}).history->toCsv(),
                  readDirectly("run").toCsv());
    });
    EXPECT_LT(sent, 160'000U * 24 + 2000);
    EXPECT_LT(largestReply, 2'000'000U);
}

TEST_F(RemoteCurves, AHundredIdleRunsCostAFewBytesAndANewPointLittleMore)
{
    FollowedRuns::Wanted wanted;
    for (int run = 0; run < 100; ++run)
        logOf("runs/" + std::to_string(run)).add(1, {{"loss", 1}, {"f1", 0}});
    for (const std::string& id : server->import(scratch / "runs", {}))
        wanted[id] = CurveDetail::ForPlots;
    FollowedRuns followed;
    const auto points = [&] {
        std::size_t count = 0;
        for (const auto& [id, snapshot] : followed.update(*remote, wanted, {}))
            count += snapshot.history->points();
        return count;
    };
    EXPECT_EQ(points(), 200U);
    points();
    EXPECT_LT(bytesOf(points), 100U);
    replaceServer();
    EXPECT_LT(bytesOf(points), 2500U);
    logOf("runs/7", 1).add(2, {{"loss", 0.5}});
    EXPECT_LT(bytesOf([&] { EXPECT_EQ(points(), 201U); }), 1500U);

    const std::string gone = wanted.begin()->first;
    server->setTrashed({gone}, true);
    EXPECT_THAT(followed.update(*remote, wanted, {}).at(gone).problem.english(),
                testing::HasSubstr("There is no run"));
    EXPECT_LT(bytesOf(points), 100U);
    server->setTrashed({gone}, false);
    EXPECT_TRUE(followed.update(*remote, wanted, {}).at(gone).problem.empty());
}

TEST_F(RemoteCurves, ABandIsThinnedAfterItIsMadeAndChangesByAFewPoints)
{
    Random random{3};
    std::array<std::int64_t, 2> steps{};
    std::array logs{logOf("a"), logOf("b")};
    logNoise(logs[0], steps[0], 30'000, random);
    logNoise(logs[1], steps[1], 12'000, random);
    const CurveView view{{import("a"), import("b")}, "loss", false, 0.8};
    ThinnedCurve curve;
    thin(view, curve);
    logNoise(logs[1], steps[1], 1, random);
    EXPECT_LT(bytesOf([&] { thin(view, curve); }), 3000U);

    const Series a = readDirectly("a").series().at("loss");
    const Series b = readDirectly("b").series().at("loss");
    const Band band = bandOf({{a.steps, a.values}, {b.steps, b.values}});
    EXPECT_EQ(encoded(curve.raw), encoded(thinnedDirectly(band.x, {band.mean}, 0, view)));
    EXPECT_EQ(encoded(curve.smoothed),
              encoded(thinnedDirectly(band.x, {band.mean, band.least, band.most}, 0.8, view)));
    replaceServer();
    EXPECT_LT(bytesOf([&] { thin(view, curve); }), 300U);
}

TEST_F(RemoteCurves, AnOverviewSparesReadingALongLogUntilThatChanges)
{
    EventWriter log = logOf("run");
    MetricValues values;
    for (const char metric : std::string_view("abcdefghijklmnopqrst"))
        values.emplace_back(std::string(1, metric), 0);
    for (int step = 1; step <= 50'000; ++step) {
        values[0].second = step % 97;
        log.add(step, values);
    }
    const std::string id = import("run");
    server->list();
    const Path file = *std::filesystem::directory_iterator(scratch / "cache/lathe/curves");
    EXPECT_EQ(std::filesystem::status(file).permissions(), std::filesystem::perms(0600));
    ThinnedCurve curve;
    const auto readsTheLog = [&] {
        replaceServer();
        reports = 0;
        curve = {};
        FollowedHistory(id, CurveDetail::ForPlots).update(*remote, {});
        thin(CurveView::usual(id, "a"), curve);
        return reports > 5;
    };
    EXPECT_FALSE(readsTheLog());
    const std::uint64_t stored = curve.hash();

    File::openToUpdate(file).writeAt(5000, "damage");
    EXPECT_TRUE(readsTheLog());
    EXPECT_EQ(curve.hash(), stored);
    EXPECT_FALSE(readsTheLog());

    log.add(50'001, {{"a", 1000}});
    removeFolder(scratch / "cache");
    scratch.write("cache", "a file, in which no overview can be stored");
    EXPECT_TRUE(readsTheLog());
    EXPECT_EQ(curve.raw.at(1).back(), 1000);
    std::filesystem::remove(scratch / "cache");
    readsTheLog();
    log.add(50'002, {{"a", 2000}});
    EXPECT_TRUE(readsTheLog());
    EXPECT_EQ(curve.raw.at(1).back(), 2000);
}

TEST_F(RemoteCurves, MalformedQuestionsAndAnswersAreRefused)
{
    for (const CurveView& view : std::vector<CurveView>{{},
                                                        {{"../runs"}},
                                                        {{"a"}, "loss", false, NAN},
                                                        {{"a"}, "loss", false, 0, 0},
                                                        {{"a", "b"}, "loss", true}})
        EXPECT_THROW(remote->inspect(ThinCurves{{{view}}}), Error);
    EXPECT_THROW(remote->inspect(WatchLogs{1, {".."}}), InputError);

    const ThinnedCurve had{{{1, 2}, {5, 6}}};
    for (const TableSplice& splice : std::vector<TableSplice>{{3, 0, {{}, {}}},
                                                              {1, UINT64_MAX, {{}, {}}},
                                                              {1, 0, {}},
                                                              {1, 0, {{}, {}, {}, {}}},
                                                              {0, 0, {{1}}},
                                                              {0, 0, {{1, 2}, {1}}},
                                                              {2, 0, {{0}, {1}}},
                                                              {0, 0, {{NAN}, {1}}}})
        EXPECT_THROW(CurveChange{splice}.appliedTo(had), Error);
    for (const LoggedPoints& points :
         std::vector<LoggedPoints>{{}, {{1}, {}}, {{1, 2}, {1, 2}, {0}}, {{NAN}, {1}}})
        EXPECT_THROW(decoded<SeriesChange>(encoded(SeriesChange{.points = points})), Error);
}

} // namespace lathe

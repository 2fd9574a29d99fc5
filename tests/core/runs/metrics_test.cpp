#include "jobs/cross_encoder/pair_predictions.h"
#include "logs/event_format.h"
#include "logs/event_parser.h"
#include "logs/event_writer.h"
#include "logs/log_follower.h"
#include "support/scratch.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace lathe {
namespace {

MetricHistory historyIn(const Path& folder)
{
    LogFollower follower({folder});
    follower.update({});
    return follower.history();
}

std::string threePointLog()
{
    const test::Scratch scratch;
    EventWriter writer(scratch.path(), 0);
    for (int step = 1; step <= 3; ++step)
        writer.add(step, {{"a", step}});
    return readFile(eventFiles(scratch.path()).at(0));
}

} // namespace

TEST(Metrics, ValuesThatAreNotFiniteAreKeptButNeverBest)
{
    const test::Scratch scratch;
    EventWriter writer(scratch.path(), 0);
    int step = 0;
    for (const double value : std::vector<double>{NAN, 0.5, HUGE_VAL, 0.25, -HUGE_VAL})
        writer.add(++step, {{"=loss", value}, {"f1", value}});
    const MetricHistory history = historyIn(scratch.path());
    EXPECT_EQ(history.summaries().at(0).bestStep, 4);
    EXPECT_EQ(history.summaries().at(1).bestStep, 2);
    EXPECT_THAT(history.toCsv(),
                testing::EndsWith("f1,1,nan\nf1,2,0.5\nf1,3,inf\nf1,4,0.25\nf1,5,-inf\n"));
    EXPECT_THAT(history.toCsv(), testing::Not(testing::HasSubstr("\n=")));
}

TEST(Metrics, AFileThatGrowsByteByByteGivesEachPointOnce)
{
    const test::Scratch scratch;
    File growing = File::create(scratch / "events.out.tfevents.1.host.1.0");
    LogFollower follower({scratch.path()});
    std::vector<std::size_t> counts;
    for (const char byte : threePointLog()) {
        growing.write({&byte, 1});
        follower.update({});
        counts.push_back(follower.history().points());
    }
    EXPECT_TRUE(std::ranges::is_sorted(counts));
    EXPECT_EQ(follower.history().damagedRecords, 0U);
    EXPECT_THAT(follower.history().series().at("a").values, testing::ElementsAre(1, 2, 3));
}

TEST(Metrics, AFollowerSeesWhatAFreshOneDoesWhateverHappensToTheFiles)
{
    const test::Scratch scratch;
    LogFollower follower({scratch.path()});
    const auto expectFollowed = [&](std::size_t points) {
        follower.update({});
        EXPECT_EQ(follower.history().toCsv(), historyIn(scratch.path()).toCsv());
        EXPECT_EQ(follower.history().points(), points);
    };
    const std::string log = threePointLog();
    const Path file = scratch.write("events.out.tfevents.1", log.substr(0, log.size() - 3));
    expectFollowed(2);
    const MetricHistory earlier = follower.history();
    replaceFile(file, log);
    expectFollowed(3);
    File::create(file).write(threePointLog() + log.substr(0, 20)); // another log, in place
    expectFollowed(3);
    EventWriter second(scratch.path(), 1);
    second.add(2, {{"a", 9}});
    expectFollowed(2);
    EventWriter third(scratch.path(), 2);
    expectFollowed(2);
    second.add(3, {{"b", 1}});
    expectFollowed(2);
    std::filesystem::remove(file);
    expectFollowed(1);
    EXPECT_THAT(earlier.series().at("a").values, testing::ElementsAre(1, 2));
}

TEST(Metrics, ALightningFileThatGrowsAndGainsAColumnGivesEachPointOnce)
{
    const test::Scratch scratch;
    LogFollower follower({scratch.path(), LogSource::Format::LightningCsv});
    for (const std::string text :
         {"step,a\r\n1,0.125\r\n12,7\r\n", "b,step,a\n,1,0.125\n,12,7\n55,12,\n"}) {
        File growing = File::create(scratch / "metrics.csv");
        for (const char byte : text) {
            growing.write({&byte, 1});
            follower.update({});
            EXPECT_TRUE(std::string("metric,step,value\na,1,0.125\na,12,7\nb,12,55\n")
                            .starts_with(follower.history().toCsv()))
                << follower.history().toCsv();
        }
    }
    EXPECT_EQ(follower.history().points(), 3U);
}

TEST(Metrics, AFlippedByteCostsOneRecordAndIsCounted)
{
    const std::string whole = threePointLog();
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string bytes = whole;
        bytes[place] ^= 0x10;
        MetricHistory history;
        EventParser().parse(bytes, history);
        EXPECT_EQ(history.damagedRecords, 1U) << place;
        EXPECT_GE(history.points(), 2U) << place;
    }
}

RC_GTEST_PROP(Metrics, ResumesLeaveTheLatestValueOfEachStep, ())
{
    const test::Scratch scratch;
    std::vector<double> expected;
    for (int launch = 0; launch < 4; ++launch) {
        expected.resize(*rc::gen::inRange<std::size_t>(0, expected.size() + 1));
        EventWriter writer(scratch.path(), std::ssize(expected));
        for (int count = *rc::gen::inRange(1, 9); count > 0; --count) {
            expected.push_back(launch);
            writer.add(std::ssize(expected), {{"a", launch}});
        }
    }
    const Series series = historyIn(scratch.path()).series().at("a");
    RC_ASSERT(std::ranges::equal(series.values, expected));
    RC_ASSERT(std::ranges::is_sorted(series.times));
}

TEST(PairPredictions, ScoresReadBackExactly)
{
    const test::Scratch scratch;
    PairPredictions{{3, 9}, {{true, 1 - 1e-15}, {false, 1e-300}}}.write(scratch / "p.csv", 0.5);
    const PairPredictions read = PairPredictions::read(scratch / "p.csv");
    EXPECT_THAT(read.rows, testing::ElementsAre(3, 9));
    EXPECT_EQ(read.scored.at(0).score, 1 - 1e-15);
    EXPECT_EQ(read.scored.at(1).score, 1e-300);
}

} // namespace lathe

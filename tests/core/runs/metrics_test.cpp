#include "runs/metric_history.h"
#include "runs/predictions.h"
#include "support/scratch.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <cmath>

namespace lathe {
namespace {

MetricHistory historyIn(const Path& folder)
{
    MetricHistory history;
    history.add(readMetrics(folder).events);
    return history;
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
    MetricCursor cursor;
    std::vector<double> values;
    for (const char byte : threePointLog()) {
        growing.write({&byte, 1});
        const MetricUpdate update = readMetrics(scratch.path(), cursor);
        cursor = update.cursor;
        EXPECT_EQ(update.damagedRecords, 0U);
        for (const MetricEvent& event : update.events)
            values.push_back(event.value);
    }
    EXPECT_THAT(values, testing::ElementsAre(0, 1, 2, 3)); // the first is the start
}

TEST(Metrics, AFlippedByteCostsOneRecordAndIsCounted)
{
    const std::string whole = threePointLog();
    for (std::size_t place = 0; place < whole.size(); ++place) {
        std::string bytes = whole;
        bytes[place] ^= 0x10;
        const EventBatch batch = readEvents(bytes);
        EXPECT_EQ(batch.damagedRecords, 1U) << place;
        EXPECT_GE(batch.events.size(), 3U) << place;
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
    RC_ASSERT(series.values == expected);
    RC_ASSERT(std::ranges::is_sorted(series.times));
}

TEST(Predictions, ScoresReadBackExactly)
{
    const test::Scratch scratch;
    Predictions{{3, 9}, {{true, 1 - 1e-15}, {false, 1e-300}}}.write(scratch / "p.csv", 0.5);
    const Predictions read = Predictions::read(scratch / "p.csv");
    EXPECT_THAT(read.rows, testing::ElementsAre(3, 9));
    EXPECT_EQ(read.scored.at(0).score, 1 - 1e-15);
    EXPECT_EQ(read.scored.at(1).score, 1e-300);
}

} // namespace lathe

#include "base/random.h"
#include "contract.h"
#include "logs/event_writer.h"
#include "workspace/api/followed_history.h"

namespace lathe {

using testing::ElementsAre;
using testing::HasSubstr;

// tests/peers/sshd.py sets the variable.
INSTANTIATE_TEST_SUITE_P(Workspaces, Contract,
                         testing::ValuesIn(environmentVariable("LATHE_TEST_SERVER").empty()
                                               ? std::vector<std::string>{"local", "serializing"}
                                               : std::vector<std::string>{"ssh"}),
                         [](const auto& each) { return each.param; });

TEST_P(Contract, DescribesItsMachine)
{
    EXPECT_EQ(workspace->location(), served / "workspace");
    EXPECT_FALSE(workspace->devices().at(0).isGpu);
    if (pathExists(programs / "lathe-worker")) {
        EXPECT_EQ(workspace->diagnose().at("workspace"), workspace->location().string());
    }
}

TEST_P(Contract, ARunGoesFromLaunchToTheTrashAndBack)
{
    const RunSummary run = runToEnd(shell("echo héllo"), {.settings = {"name=first"}});
    EXPECT_EQ(run.state, RunState::Finished);
    EXPECT_EQ(run.labels.name, "first");
    EXPECT_EQ(run.facts->options().at("command").at(0), "sh");
    EXPECT_THAT(workspace->log(run.id, 0).text, HasSubstr("héllo\n"));
    const RunDetails details = workspace->details(run.id);
    EXPECT_EQ(details.job.value("name"), "first");
    EXPECT_FALSE(details.asGiven.givenValues().contains("seed"));

    const std::uint64_t cursor = workspace->changesSince(0).cursor;
    workspace->label(run.id, {.note = "a\nb", .addedTags = {"x"}});
    EXPECT_EQ(workspace->list().at(0).labels.note, "a\nb");
    EXPECT_THAT(workspace->changesSince(cursor).changed.at(0).labels.tags, ElementsAre("x"));

    EXPECT_EQ(workspace->setTrashed({run.id}, true), workspace->location() / "trash" / run.id);
    EXPECT_THAT(idsOf(workspace->trashedRuns()), ElementsAre(run.id));
    EXPECT_THAT(workspace->changesSince(cursor).removed, ElementsAre(run.id));
    EXPECT_EQ(workspace->setTrashed({run.id}, false), run.folder);
    EXPECT_THAT(idsOf(workspace->list()), ElementsAre(run.id));
}

TEST_P(Contract, AFailedRunHasItsCauseAsAMessageAndResumes)
{
    const RunSummary run = runToEnd(shell("test -e second || { touch second; exit 3; }"));
    EXPECT_EQ(run.state, RunState::Failed);
    EXPECT_NE(run.error.kind(), Message::Kind::Verbatim);
    EXPECT_THAT(run.error.english(), HasSubstr("3"));
    EXPECT_EQ(ended(workspace->resume(run.id, {}, {}).id).state, RunState::Finished);
}

TEST_P(Contract, ASweepWaitsInAPausedQueueThatCanBeReordered)
{
    EXPECT_TRUE(workspace->queue({.paused = true}).isPaused);
    const auto ids =
        idsOf(workspace->sweep(shell("sleep 600"), {}, {.variations = {"seed=1,2"}}, {}));
    const QueueView queue = workspace->queue({.movedRun = ids.at(1), .position = 1});
    EXPECT_EQ(queue.entries.at(0).id, ids[1]);
    EXPECT_FALSE(queue.entries.at(0).status.empty());

    workspace->requestStop(ids[0], StopMode::WithCheckpoint);
    workspace->queue({.paused = false});
    EXPECT_TRUE(eventually([&] { return workspace->summary(ids[1]).state == RunState::Running; }));
    workspace->requestStop(ids[1], StopMode::Kill);
    for (const std::string& id : ids)
        EXPECT_EQ(ended(id).state, RunState::Stopped);
}

TEST_P(Contract, ALongLogComesInPiecesOfWholeLines)
{
    const std::string id =
        runToEnd(shell("seq 300000; head -c 1500000 /dev/zero | tr '\\0' x; echo")).id;
    std::string whole;
    int pieces = 0;
    for (LogPiece piece{.hasMore = true}; piece.hasMore; ++pieces) {
        piece = workspace->log(id, piece.end);
        EXPECT_TRUE(piece.text.ends_with('\n'));
        whole += piece.text;
    }
    EXPECT_GE(pieces, 3);
    EXPECT_TRUE(whole == readFile(RunFolder(workspace->summary(id).folder).logFile()));
    const LogPiece end = workspace->log(id, LogPiece::atEnd);
    EXPECT_EQ(end.text, "");
    EXPECT_EQ(end.end, whole.size());
}

TEST_P(Contract, AFollowedHistoryEqualsAFreshOneWhateverTheLogDoes)
{
    createFolders(served / "logs");
    std::optional<EventWriter> writer(std::in_place, served / "logs", 0);
    writer->add(1, {{"loss", 1}});
    const std::string id = workspace->import(served / "logs", {}).at(0);
    FollowedHistory followed(id);
    Random random{18};
    for (std::int64_t round = 0, step = 1; round < 200; ++round) {
        const std::uint64_t choice = random.next() % 20;
        // The step goes back, with or without a restart marker.
        step = choice < 2 ? step / 2 : step + 1;
        if (choice == 0)
            writer.emplace(served / "logs", step);
        else
            writer->add(step, {{choice % 3 == 0 ? "f1" : "loss",
                                choice == 5 ? NAN : static_cast<double>(round)}});

        const auto history = followed.update(*workspace, {}).history;
        LogFollower fresh({served / "logs"});
        fresh.update({});
        ASSERT_EQ(history->toCsv(), fresh.history().toCsv()) << round;
        ASSERT_EQ(history->resumes(), fresh.history().resumes());
        for (const auto& [metric, series] : fresh.history().series())
            ASSERT_TRUE(std::ranges::equal(history->series().at(metric).times, series.times));
        ASSERT_EQ(followed.update(*workspace, {}).history, history);
    }
}

TEST_P(Contract, AFollowerSeesPointsThatWereRewrittenInALaterLaunchsFolder)
{
    const RunSummary first = runToEnd(shell("exit 1"));
    const auto log = [&](const char* folder, std::int64_t kept, int from, double value) {
        createFolders(first.folder / folder);
        EventWriter writer(first.folder / folder, kept);
        for (int step = from; step < from + 3; ++step)
            writer.add(step, {{"loss", value}});
    };
    log("a", 0, 1, 1);
    ended(workspace->resume(first.id, {}, {}).id);
    log("b", 0, 4, 2);
    FollowedHistory followed(first.id);
    const auto values = [&] {
        const IndexedValues all =
            followed.update(*workspace, {}).history->series().at("loss").values;
        return std::vector(all.begin(), all.end());
    };
    EXPECT_THAT(values(), ElementsAre(1, 1, 1, 2, 2, 2));
    log("b", 3, 4, 3);
    EXPECT_THAT(values(), ElementsAre(1, 1, 1, 3, 3, 3));
}

TEST_P(Contract, OnlyNewPointsCrossTheWire)
{
    createFolders(served / "logs");
    EventWriter writer(served / "logs", 0);
    for (int step = 1; step <= 5000; ++step)
        writer.add(step, {{"loss", step}});
    const std::string id = workspace->import(served / "logs", {}).at(0);
    HistoryCursor cursor{.isRemote = true};
    cursor.series["loss"] = workspace->history(id, cursor, {}).changed.at("loss").next;
    EXPECT_TRUE(workspace->history(id, cursor, {}).changed.empty());
    writer.add(5001, {{"loss", 0}});
    EXPECT_LT(encoded(workspace->history(id, cursor, {})).size(), 200U);
}

TEST_P(Contract, EveryMethodRefusesARunThatIsNotThere)
{
    runToEnd(shell("true"));
    for (const std::string id : {"nothing", "..", "../runs", ""}) {
        const std::vector<std::function<void()>> calls{
            [&] { workspace->summary(id); },
            [&] { workspace->details(id); },
            [&] { workspace->history(id, {}, {}); },
            [&] { workspace->log(id, 0); },
            [&] { workspace->checkpoints(id); },
            [&] {
                workspace->compare({id, id}, {});
            },
            [&] { workspace->forkJob({id}); },
            [&] { workspace->resume(id, {}, {}); },
            [&] { workspace->requestStop(id, StopMode::Kill); },
            [&] { workspace->label(id, {}); },
            [&] { workspace->setTrashed({id}, true); },
            [&] { workspace->setTrashed({id}, false); },
            [&] { workspace->askEncoded(id, {}, {}); }};
        for (const auto& call : calls)
            EXPECT_THAT(test::refusal(call), HasSubstr("There is no run"));
    }
}

} // namespace lathe

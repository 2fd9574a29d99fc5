#include "logs/event_writer.h"
#include "support/scratch.h"
#include "support/serializing_workspace.h"
#include "system/file_lock.h"
#include "workspace/local/registry.h"
#include "workspace/open_workspace.h"

#include <gmock/gmock.h>

#include <cmath>
#include <thread>

namespace lathe {
namespace {

RunFolder storedRun(const Path& workspace, const std::string& id, RunState state)
{
    RunFolder run(workspace / "runs" / id);
    createFolders(run.path());
    run.write(RunRecord{"cross-encoder", state});
    run.write(RunLabels{"name"});
    return run;
}

} // namespace

TEST(Workspace, TheLockTellsARunningRunFromACrashedOne)
{
    const test::Scratch scratch;
    const RunFolder run = storedRun(scratch.path(), "a", RunState::Running);
    const auto workspace = openWorkspace(scratch.path(), {});
    EXPECT_EQ(workspace->summary("a").state, RunState::Crashed);
    const auto lock = FileLock::tryAcquire(run.lockFile());
    EXPECT_EQ(workspace->list().at(0).state, RunState::Running);
    workspace->requestStop("a", StopMode::WithCheckpoint);
    EXPECT_EQ(workspace->summary("a").state, RunState::Stopping);
}

TEST(Workspace, TheRegistryKeepsValuesThatAreNotFinite)
{
    const test::Scratch scratch;
    EventWriter(storedRun(scratch.path(), "a", RunState::Stopped).path(), 0)
        .add(1, {{"a", NAN}, {"b", -HUGE_VAL}});
    for (int pass = 0; pass < 2; ++pass) { // from the folder, then from the registry
        const std::vector<MetricSummary> metrics =
            openWorkspace(scratch.path(), {})->list().at(0).facts->metrics();
        EXPECT_TRUE(std::isnan(metrics.at(0).last));
        EXPECT_EQ(metrics.at(1).last, -HUGE_VAL);
        EXPECT_FALSE(metrics.at(0).best || metrics.at(1).best);
    }
}

TEST(Workspace, ARunFromANewerLatheIsNamedAndLeftAlone)
{
    const test::Scratch scratch;
    const Path file = scratch.write("runs/a/run.json", R"({"version": 99})");
    const auto workspace = openWorkspace(scratch.path(), {});
    EXPECT_THAT(workspace->summary("a").error.english(), testing::HasSubstr("newer Lathe"));
    EXPECT_THAT(test::refusal([&] { workspace->resume("a", {}, {}); }),
                testing::HasSubstr("newer Lathe"));
    EXPECT_EQ(readFile(file), R"({"version": 99})");
    EXPECT_NE(test::refusal([&] { workspace->setTrashed({"../runs"}, true); }), "");
}

TEST(Workspace, ChangesHoldOnlyWhatHasChanged)
{
    const test::Scratch scratch;
    for (int i = 0; i < 250; ++i)
        storedRun(scratch.path(), "r" + std::to_string(i), RunState::Stopped);
    const auto workspace = openWorkspace(scratch.path(), {});
    std::uint64_t cursor = 0;
    const auto look = [&](int times) {
        std::vector<std::string> ids;
        for (bool more = false; times-- > 0 || more;) {
            const RunChanges changes = workspace->changesSince(cursor);
            std::tie(cursor, more) = std::pair(changes.cursor, changes.hasMore);
            for (const auto& part : {idsOf(changes.changed), changes.removed})
                ids.insert(ids.end(), part.begin(), part.end());
        }
        return ids;
    };
    EXPECT_EQ(look(1).size(), 250U);
    EXPECT_THAT(look(3), testing::IsEmpty());
    openWorkspace(scratch.path(), {})->label("r99", {.name = "new"});
    EXPECT_THAT(look(1), testing::ElementsAre("r99"));
    workspace->setTrashed({"r5"}, true);
    EXPECT_THAT(look(1), testing::ElementsAre("r5"));
    File::create(scratch / "runs/r98/run.json").write("{"); // behind Lathe's back
    EXPECT_THAT(look(3), testing::ElementsAre("r98"));
}

TEST(Workspace, ManyRunsCrossAWireBrieflyAndThenInPages)
{
    const test::Scratch scratch;
    const RunFolder first = storedRun(scratch.path(), "first", RunState::Finished);
    first.writeResult({{"rows", 7}});
    for (int i = 1; i < 700; ++i)
        std::filesystem::copy(first.path(), scratch / "runs" / std::to_string(i));
    std::map<std::string, RunSummary> held;
    std::uint64_t cursor = 0;
    // Asks a new server until it has no more, and returns how many brief runs each answer had.
    const auto catchUp = [&] {
        const auto workspace = test::serializing(openWorkspace(scratch.path(), {}));
        workspace->list();
        std::vector<std::ptrdiff_t> brief;
        for (bool more = true; more;) {
            const RunChanges changes = workspace->changesSince(cursor);
            std::tie(cursor, more) = std::pair(changes.cursor, changes.hasMore);
            brief.push_back(std::ranges::count_if(changes.changed, &RunSummary::isBrief));
            for (const RunSummary& run : changes.changed)
                held[run.id] = run;
            EXPECT_EQ(held.size(), 700U);
        }
        for (const auto& [id, run] : held)
            EXPECT_TRUE(!run.isBrief && run.result.contains("rows")) << id;
        return brief;
    };
    EXPECT_THAT(catchUp(), testing::ElementsAre(600, 0, 0));
    for (auto& [id, run] : held)
        run.result = {};
    EXPECT_THAT(catchUp(), testing::ElementsAre(0, 0));
}

TEST(Workspace, ThreadsMayShareIt)
{
    const test::Scratch scratch;
    for (const char* id : {"a", "b", "c"})
        storedRun(scratch.path(), id, RunState::Stopped);
    const auto workspace = openWorkspace(scratch.path(), {});
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads)
        thread = std::jthread([&] {
            EXPECT_EQ(workspace->list().size(), 3U);
            EXPECT_FALSE(workspace->devices().empty());
        });
}

} // namespace lathe

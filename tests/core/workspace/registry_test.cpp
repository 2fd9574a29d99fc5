#include "base/file_lock.h"
#include "support/scratch.h"
#include "workspace/workspace.h"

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
    const auto workspace = openWorkspace(scratch.path(), {});
    for (int pass = 0; pass < 2; ++pass) { // from the folder, then from the registry
        const std::vector<MetricSummary> metrics = workspace->summary("a").metrics;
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
    EXPECT_THAT(workspace->summary("a").error, testing::HasSubstr("newer Lathe"));
    EXPECT_THAT(test::refusal([&] { workspace->resume("a", {}, {}); }),
                testing::HasSubstr("newer Lathe"));
    EXPECT_EQ(readFile(file), R"({"version": 99})");
    EXPECT_NE(test::refusal([&] { workspace->moveToTrash("../runs"); }), "");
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

#include "support/scratch.h"
#include "workspace/local/registry.h"
#include "workspace/open_workspace.h"

#include <gmock/gmock.h>

#include <atomic>
#include <thread>

namespace lathe {
namespace {

/// A workspace of imported runs, each with one point.
class Trashing : public testing::Test {
protected:
    std::vector<std::string> importRuns(int count)
    {
        for (int i = 0; i < count; ++i)
            scratch.write("logs/" + std::to_string(i) + "/metrics.csv", "step,loss\n1,2\n");
        return workspace->import(scratch / "logs", {});
    }

    RunFolder importRun() { return RunFolder(home / "runs" / importRuns(1).at(0)); }

    test::Scratch scratch;
    Path home = scratch / "workspace";
    std::shared_ptr<Workspace> workspace = openWorkspace(home, {});
};

void expectSound(const std::vector<RunSummary>& runs)
{
    for (const RunSummary& run : runs) {
        EXPECT_EQ(run.state, RunState::Imported);
        EXPECT_EQ(run.error.english(), "");
    }
}

} // namespace

TEST_F(Trashing, ARunThatGoesJustBeforeItIsReadIsGoneAndNotFailed)
{
    const RunFolder run = importRun();
    HistoryCache histories;
    Registry registry(home, histories);
    const std::uint64_t cursor = registry.changesSince(0).cursor;
    workspace->setTrashed({run.id()}, true);
    EXPECT_THAT(test::refusal([&] { registry.summary(run); }),
                testing::HasSubstr("There is no run"));
    EXPECT_THAT(registry.changesSince(cursor).removed, testing::ElementsAre(run.id()));
}

TEST_F(Trashing, ALookAtTheHistoryOfARunThatIsAwayLeavesNoTrace)
{
    const RunFolder run = importRun();
    HistoryCache histories;
    workspace->setTrashed({run.id()}, true);
    EXPECT_EQ(histories.read(run, HistoryCache::Use::Once, {}).history->points(), 0U);
    workspace->setTrashed({run.id()}, false);
    EXPECT_EQ(histories.read(run, HistoryCache::Use::Once, {}).history->points(), 1U);
}

TEST_F(Trashing, AnImportRecordThatCannotBeReadIsOnlyItsOwnRunsProblem)
{
    const RunFolder run = importRun();
    removeFolder(scratch / "logs");
    EXPECT_THAT(workspace->list().at(0).error.english(), testing::HasSubstr("is gone"));
    removeFolder(run.path() / ".spare");
    replaceFile(run.importFile(), "{");
    EXPECT_THAT(workspace->list().at(0).error.english(), testing::HasSubstr("import.json"));
}

TEST_F(Trashing, ARunThatWasAwayBetweenTwoLooksIsReadAgain)
{
    const RunFolder run = importRun();
    // Else the first move creates the lock file, which counts as a change.
    replaceFile(run.lockFile(), "");
    const std::uint64_t cursor = workspace->changesSince(0).cursor;
    std::this_thread::sleep_for(std::chrono::milliseconds(20)); // a tick of the disk's clock
    workspace->setTrashed({run.id()}, true);
    workspace->setTrashed({run.id()}, false);
    EXPECT_THAT(idsOf(workspace->changesSince(cursor).changed), testing::ElementsAre(run.id()));
}

TEST_F(Trashing, ListsShowNoDamageWhileRunsMove)
{
    const std::vector<std::string> ids = importRuns(40);
    const auto listDuring = [&](bool trashed, auto list) {
        std::atomic<bool> done = false;
        const std::jthread mover([&] {
            for (const std::string& id : ids)
                EXPECT_NO_THROW(workspace->setTrashed({id}, trashed));
            done = true;
        });
        while (!done)
            expectSound(std::invoke(list, workspace));
    };
    listDuring(true, &Workspace::list);
    EXPECT_THAT(workspace->list(), testing::IsEmpty());
    listDuring(false, &Workspace::trashedRuns);
    EXPECT_EQ(workspace->list().size(), ids.size());
    expectSound(workspace->list());
}

} // namespace lathe

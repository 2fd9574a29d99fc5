#include "contract.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/random.h"
#include "logs/event_writer.h"
#include "workspace/api/followed_history.h"

#include <future>
#include <numeric>
#include <set>

namespace lathe {
namespace {

std::int64_t numberIn(const char* variable, std::int64_t fallback)
{
    return parseInteger(environmentVariable(variable)).value_or(fallback);
}

std::string bytesFrom(int seed, std::size_t count)
{
    Random random{seed};
    std::string bytes(count, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random.next()); });
    return bytes;
}

/// The ids of a workspace's runs, as a window would come to know them.
struct FollowedList {
    std::set<std::string> ids;
    std::uint64_t cursor = 0;

    /// Returns whether there is more to read.
    bool update(Workspace& workspace)
    {
        const RunChanges changes = workspace.changesSince(cursor);
        cursor = changes.cursor;
        std::erase_if(ids, [&](const std::string& id) {
            return std::ranges::count(changes.removed, id) > 0 ||
                   (changes.allIds && std::ranges::count(*changes.allIds, id) == 0);
        });
        for (const RunSummary& run : changes.changed)
            ids.insert(run.id);
        return changes.hasMore;
    }
};

/// Cuts and freezes the relay of tests/peers/relay.py at random moments. A freeze that ends in a
/// cut loses what was on its way. One that outlasts the heartbeats delivers that to the old server
/// late.
void disturbLink(std::int64_t seed, std::int64_t faults)
{
    const Path relay = environmentVariable("LATHE_TEST_RELAY");
    Random random{seed};
    const auto pause = [](double seconds) {
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
    };
    replaceFile(relay / "shape", "0.01 100e6");
    for (std::int64_t fault = 1; fault <= faults; ++fault) {
        pause(0.9 * random.uniform() + (fault % 4 == 0 ? 1 : 0));
        const std::size_t kind = fault % 50 == 0 ? 0 : random.below(3);
        if (kind < 2) {
            File::create(relay / "freeze");
            pause(fault % 50 == 0 ? 10.5 : 0.2 * random.uniform());
        }
        if (kind > 0) {
            File::create(relay / "cut");
            pause(0.05);
        }
        std::filesystem::remove(relay / "freeze");
        std::filesystem::remove(relay / "cut");
    }
    std::filesystem::remove(relay / "shape");
}

} // namespace

/// LATHE_LINK_SEED and LATHE_LINK_FAULTS make it another or a longer campaign.
TEST_P(Contract, NothingIsLostOrDoubledWhenTheLinkFails)
{
    if (GetParam() != "ssh")
        GTEST_SKIP() << "There is no link.";
    createFolders(served / "logs");
    EventWriter writer(served / "logs", 0);
    writer.add(1, {{"loss", 1}});
    const std::string logged = workspace->import(served / "logs", {}).at(0);
    const std::string spare = runToEnd(shell("true")).id;

    std::atomic<bool> isOver = false;
    const auto repeat = [&](const std::function<void(int)>& step) {
        return std::async(std::launch::async, [&isOver, step] {
            int count = 0;
            for (; !isOver; std::this_thread::sleep_for(std::chrono::milliseconds(30)))
                step(count++);
            return count;
        });
    };
    std::map<std::string, std::string> hashes; // of each run's upload, by its name
    auto launches = repeat([&](int number) {
        const std::string name = "run-" + std::to_string(number);
        const Path data = scratch.write(name + "/data", bytesFrom(number, 300'000));
        hashes[name] = hashFile(data);
        workspace->launch(job("{job: command, command: sha256sum data, directory: " + name +
                              ", name: " + name + "}"),
                          {}, {});
    });
    // Either call would be refused if it were carried out twice.
    auto moves = repeat([&](int) {
        workspace->setTrashed({spare}, true);
        workspace->setTrashed({spare}, false);
    });
    auto points = repeat([&](int number) { writer.add(number + 2, {{"loss", number + 2}}); });
    FollowedHistory followed(logged);
    FollowedList list;
    auto polls = repeat([&](int) {
        list.update(*workspace);
        const Series loss = followed.update(*workspace, {}).history->series().at("loss");
        ASSERT_EQ(loss.steps.back(), static_cast<double>(loss.steps.size()));
    });

    disturbLink(numberIn("LATHE_LINK_SEED", 19), numberIn("LATHE_LINK_FAULTS", 100));
    isOver = true;
    EXPECT_GT(moves.get(), 10);
    EXPECT_GT(polls.get(), 10);
    std::vector<double> expected(static_cast<std::size_t>(points.get()) + 1);
    std::iota(expected.begin(), expected.end(), 1);
    EXPECT_TRUE(std::ranges::equal(
        followed.update(*workspace, {}).history->series().at("loss").values, expected));

    const auto launched = static_cast<std::size_t>(launches.get());
    EXPECT_GT(launched, 10U);
    const std::vector<RunSummary> runs = workspace->list();
    EXPECT_EQ(runs.size(), launched + 2);
    for (const auto& [name, hash] : hashes) {
        const RunSummary run = ended(findRun(runs, name).id);
        EXPECT_EQ(run.state, RunState::Finished) << run.error.english();
        EXPECT_THAT(workspace->log(run.id, 0).text, testing::HasSubstr(hash + "  data"));
    }
    while (list.update(*workspace)) {
    }
    EXPECT_THAT(list.ids, testing::UnorderedElementsAreArray(idsOf(runs)));
    EXPECT_EQ(std::ranges::count_if(
                  std::filesystem::directory_iterator(workspace->location() / "uploads"),
                  [](const Path& path) { return path.filename().native().starts_with("work-"); }),
              static_cast<std::ptrdiff_t>(launched + 1));
    std::cout << launched << " launches and " << expected.size() << " points.\n";
}

} // namespace lathe

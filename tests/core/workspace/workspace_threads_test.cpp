#include "logs/event_writer.h"
#include "support/scratch.h"
#include "workspace/api/followed_history.h"
#include "workspace/api/tokenizer_questions.h"
#include "workspace/open_workspace.h"

#include <gtest/gtest.h>

#include <thread>

namespace lathe {

/// This test finds the most under the thread sanitizer.
TEST(Threads, UseOneWorkspaceAsTheWindowDoesWhileALogGrows)
{
    constexpr int rounds = 30;
    const test::Scratch scratch;
    const Path logs = scratch.write("logs/a/hparams.yaml", "rate: 1").parent_path();
    std::optional<EventWriter> writer(std::in_place, logs, 0);
    writer->add(1, {{"loss", 1}});
    const Path tokenizer = scratch.write("model/vocab.txt", "[UNK]\n[CLS]\n[SEP]\na\n##b\n");
    const auto workspace = openWorkspace(scratch / "workspace", {});
    const std::string id = workspace->import(logs.parent_path(), {}).at(0);
    FollowedHistory followed(id);
    Job job(jobType("classifier"));
    job.set("data.train", scratch.write("rows.csv", "x,label\n1,a\n2,b\n").string(), {});

    std::uint64_t cursor = 0;
    const auto readCurve = [&](int) {
        const auto history = followed.update(*workspace, {}).history;
        const Series& loss = history->series().at("loss");
        for (std::size_t i = 0; i < loss.steps.size(); ++i)
            EXPECT_EQ(loss.values[i], loss.steps[i]);
    };
    const auto lookAround = [&](int) {
        EXPECT_EQ(workspace->summary(id).state, RunState::Imported);
        EXPECT_FALSE(workspace->list().empty());
        EXPECT_FALSE(workspace->devices().empty());
        EXPECT_EQ(workspace->preview(job, {}).table.rows.size(), 2U);
        EXPECT_EQ(workspace->inspect(TokenizeLines{{tokenizer.parent_path()}, {"ab"}}).at(0),
                  (TokenIds{3, 4}));
        workspace->queue({});
        workspace->trashedRuns();
    };
    const std::vector<std::function<void(int)>> actions{
        readCurve,
        readCurve,
        lookAround,
        lookAround,
        [&](int) { cursor = workspace->changesSince(cursor).cursor; },
        [&](int round) { workspace->label(id, {.addedTags = {std::to_string(round)}}); },
        [&](int round) {
            writer->add(round + 3, {{"loss", round + 3}});
            writer.emplace(logs, round + 1); // its restart marker discards points
            writer->add(round + 2, {{"loss", round + 2}});
        },
        [&](int) {
            scratch.write("other/metrics.csv", "step,loss\n1,2\n");
            workspace->setTrashed({workspace->import(scratch / "other", {}).at(0)}, true);
        }};
    std::vector<std::jthread> threads;
    threads.reserve(actions.size());
    for (const auto& action : actions) {
        threads.emplace_back([&action] {
            for (int round = 0; round < rounds; ++round)
                EXPECT_NO_THROW(action(round));
        });
    }
    threads.clear();

    EXPECT_EQ(followed.update(*workspace, {}).history->lastStep(), rounds + 1);
    EXPECT_EQ(std::ssize(workspace->summary(id).labels.tags), rounds);
    EXPECT_EQ(workspace->list().size(), 1U);
}

} // namespace lathe

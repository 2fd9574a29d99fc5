#include "support/scratch.h"
#include "workspace/open_workspace.h"
#include "workspace/remote/methods.h"
#include "workspace/remote/remote_workspace.h"
#include "workspace/remote/server.h"

#include <gmock/gmock.h>

namespace lathe {

TEST(RemoteWorkspace, ARequestOrAReplyThatIsCutShortIsAnError)
{
    const test::Scratch scratch;
    scratch.write("logs/metrics.csv", "step,loss\n1,2\n");
    const auto local = openWorkspace(scratch / "workspace", {});
    const std::string id = local->import(scratch / "logs", {}).at(0);
    std::size_t requestLoses = 0;
    std::size_t replyLoses = 0;
    std::size_t replySize = 0;
    const auto remote = connectWorkspace(
        [&](const std::string& request, const Progress& progress) {
            const std::string reply =
                serveRequest(*local, request.substr(0, request.size() - requestLoses), progress);
            replySize = reply.size();
            return reply.substr(0, reply.size() - replyLoses);
        },
        "", local->location());
    const auto failure = [&] {
        try {
            return remote->summary(id).id;
        } catch (const Error& error) {
            return std::string(error.what());
        }
    };
    ASSERT_EQ(failure(), id);
    for (replyLoses = replySize; replyLoses > 0; --replyLoses)
        EXPECT_THAT(failure(), testing::HasSubstr("arrived damaged"));
    for (requestLoses = id.size() + 3; requestLoses > 0; --requestLoses)
        EXPECT_THAT(failure(), testing::HasSubstr("arrived damaged"));
}

TEST(RemoteWorkspace, AnAnswerCannotNameALocalFileToWriteOrToSend)
{
    const test::Scratch scratch;
    const auto answering = [](const auto& answer) {
        std::string reply = encoded(std::optional<CallFailure>()) + encoded(answer);
        return connectWorkspace([reply](const std::string&, const Progress&) { return reply; },
                                "server", "/runs");
    };
    for (const std::string& name :
         std::vector<std::string>{"../outside", scratch / "outside", "..", "", "endless"}) {
        const FileEntry entry{
            .name = name, .isFolder = name == "endless", .isFile = name != "endless"};
        const Listing listing{"/runs", {.isFolder = true}, {{entry}, 1}};
        EXPECT_THROW(downloadInto(*answering(listing), "/runs", scratch / "copy", {}), Error)
            << name;
    }
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));

    const Path key = scratch.write("id_ed25519", "secret");
    const Job job = Job::parse("{job: corpus, data: {sources: " + key.string() + "}}", "job", "/");
    for (const Job& answer :
         {answering(job)->exampleJob("text"), answering(job)->forkJob({}),
          answering(RunDetails{job, job})->details("id").asGiven,
          answering(CheckedJob{job})->check(Job(), {}).job,
          answering(PlacedFiles{job})->placeFiles(Job(), {"remote:a"}, false, {}).job})
        EXPECT_EQ(answer.value("data.sources").front(), "remote:" + key.string());
}

} // namespace lathe

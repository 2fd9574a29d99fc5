#include "contract.h"

#include "base/hash.h"
#include "base/random.h"
#include "workspace/api/upload_plan.h"

namespace lathe {
namespace {

std::string randomBytes(std::size_t count)
{
    Random random{19};
    std::string bytes(count, '\0');
    std::ranges::generate(bytes, [&] { return static_cast<char>(random.next()); });
    return bytes;
}

} // namespace

using testing::ElementsAre;
using testing::HasSubstr;

TEST_P(Contract, AnUploadGoesOnWhereItWasCutOffAndIsSentOnce)
{
    const std::string bytes = randomBytes(3'000'000);
    const UploadPiece first{hashOf(bytes), bytes.size(), 0, bytes.substr(0, 1000)};
    EXPECT_THAT(workspace->upload({first}, {}), ElementsAre(1000));
    EXPECT_THAT(workspace->upload({first}, {}), ElementsAre(1000)); // as after a lost answer

    std::vector<std::int64_t> offsets;
    const Progress watching{[&](const ProgressUpdate& update) {
        if (update.stage.english().starts_with("Uploading"))
            offsets.push_back(update.done);
    }};
    const auto send = [&](const Path& file) {
        return UploadPlan::ofTable(file).send(*workspace, UploadedTree::Use::Shared, {}, watching);
    };
    const Path stored = send(scratch.write("shop/pairs.csv", bytes));
    EXPECT_EQ(offsets.at(0), 1000);
    EXPECT_TRUE(stored.native().ends_with("/shop/pairs.csv"));
    EXPECT_TRUE(readFile(stored) == bytes);

    offsets.clear();
    EXPECT_EQ(send(scratch / "shop/pairs.csv"), stored);
    EXPECT_TRUE(std::filesystem::equivalent(send(scratch.write("again.csv", bytes)), stored));
    EXPECT_TRUE(offsets.empty());
    EXPECT_EQ(readFile(send(scratch.write("empty", ""))), "");

    std::filesystem::remove(stored);
    EXPECT_TRUE(readFile(send(scratch / "shop/pairs.csv")) == bytes);
}

TEST_P(Contract, UploadsOfOneContentShareTheWork)
{
    const Path file = scratch.write("pairs.csv", randomBytes(5'000'000));
    std::array<Path, 3> copies;
    {
        std::vector<std::jthread> threads;
        threads.reserve(copies.size());
        for (Path& copy : copies)
            threads.emplace_back([&] {
                copy =
                    UploadPlan::ofTable(file).send(*workspace, UploadedTree::Use::Shared, {}, {});
            });
    }
    EXPECT_THAT(copies, testing::Each(copies[0]));
    EXPECT_EQ(hashFile(copies[0]), hashFile(file));
}

TEST_P(Contract, AnUploadNeedsItsHashAndStaysInItsFolder)
{
    EXPECT_THAT(test::refusal([&] {
                    workspace->upload({{hashOf("y"), 1, 0, "x"}}, {});
                }),
                HasSubstr("changed"));
    EXPECT_THAT(workspace->upload({{hashOf("y"), 1}, {hashOf("x"), 1, 0, "x"}}, {}),
                ElementsAre(0, 1));
    EXPECT_THROW(workspace->upload({{"..", 1, 0, "x"}}, {}), Error);
    EXPECT_THROW(workspace->placeUpload({{{"a", hashOf("y")}}}, {}), InputError);
    for (const Path& name : {Path("../../../out"), served / "out"})
        EXPECT_THROW(workspace->placeUpload({{{name, hashOf("x")}}}, {}), Error);
    EXPECT_THROW(
        workspace->placeUpload({{{"link", "", served.path()}, {"link/out", hashOf("x")}}}, {}),
        Error);
    EXPECT_FALSE(pathExists(served / "out"));
    EXPECT_THROW(workspace->discardUpload(workspace->location()), Error);
}

TEST_P(Contract, AFileThatChangesDuringItsUploadIsRefused)
{
    const Path file = scratch.write("pairs.csv", randomBytes(1'000'000));
    const Progress changing{[&](const ProgressUpdate& update) {
        if (update.stage.english().starts_with("Uploading"))
            File::openToAppend(file).write("more");
    }};
    EXPECT_THROW(uploadContents(*workspace, {{file, "pairs.csv"}}, changing), Error);
}

TEST_P(Contract, AMarkedPathIsOnTheWorkspacesMachine)
{
    const std::string lines = markedRemote(served.write("lines.txt", "One line.\nAnother line.\n"));
    scratch.write("own.txt", "A third line.\n");
    const Job given = job("{job: corpus, data: {sources: [own.txt, '" + lines + "']}}");
    const CheckedJob checked = workspace->check(given, {});
    EXPECT_EQ(checked.report.rows.at(0).second, 3);
    EXPECT_EQ(checked.job.value("data.sources").at("own"), (scratch / "own.txt").string());
    EXPECT_EQ(checked.job.value("data.sources").at("lines"),
              asUserPath(*workspace, served / "lines.txt"));

    const Job placed =
        workspace->placeFiles(job("{job: corpus, data: {sources: own.txt}}"), {lines}, false, {})
            .job;
    EXPECT_EQ(placed.value("data.sources"), checked.job.value("data.sources"));
    EXPECT_EQ(readFile(locateOnWorkspace(*workspace, lines, {})), "One line.\nAnother line.\n");
}

} // namespace lathe

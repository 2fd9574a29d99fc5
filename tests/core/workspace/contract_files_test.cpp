#include "base/hash.h"
#include "contract.h"
#include "workspace/api/path_questions.h"

namespace lathe {
namespace {

std::string bytesOfSeveralPieces()
{
    std::string bytes(transferPieceBytes * 5 / 2, '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i)
        bytes[i] = static_cast<char>(i * i % 251);
    return bytes;
}

} // namespace

using testing::ElementsAre;
using testing::HasSubstr;

TEST_P(Contract, BrowsesAFolderAPageAtATime)
{
    for (const char* name : {"data/b c.csv", "data/a/inner", "data/$ü'\xFF"})
        scratch.write(name, "12345");
    const Listing listing = workspace->browse(scratch / "data", {1, 5});
    EXPECT_TRUE(listing.entry.isFolder);
    EXPECT_EQ(listing.children.total, 3U);
    ASSERT_EQ(listing.children.items.size(), 2U);
    EXPECT_TRUE(listing.children.items[0].isFolder);
    EXPECT_EQ(listing.children.items[1].name, "b c.csv");
    EXPECT_EQ(listing.children.items[1].bytes, 5U);
    EXPECT_EQ(workspace->browse("../data", {0, 1}).children.items.at(0).name, "$ü'\xFF");
    EXPECT_THAT(test::refusal([&] { workspace->browse("gone", {}); }),
                HasSubstr("gone does not exist"));
}

TEST_P(Contract, DownloadsAFolderAndOverwritesNothing)
{
    const std::string bytes = bytesOfSeveralPieces();
    scratch.write("model/deep/weights", bytes);
    using std::filesystem::perms;
    std::filesystem::permissions(scratch.write("model/empty", ""), perms::owner_all);
    std::filesystem::create_symlink("nowhere", scratch / "model/latest");
    scratch.write("model/.secrets.json", "");
    std::filesystem::create_directory_symlink(scratch / "model", scratch / "model/circle");
    EXPECT_THAT(downloadInto(*workspace, scratch / "model", scratch / "copy", {}),
                ElementsAre(scratch / "copy/deep/weights", scratch / "copy/empty"));
    EXPECT_TRUE(readFile(scratch / "copy/deep/weights") == bytes);
    EXPECT_EQ(std::filesystem::status(scratch / "copy/empty").permissions(), perms::owner_all);

    scratch.write("taken/empty", "mine");
    EXPECT_THAT(
        test::refusal([&] { downloadInto(*workspace, scratch / "model", scratch / "taken", {}); }),
        HasSubstr("is there already"));
    EXPECT_EQ(readFile(scratch / "taken/empty"), "mine");
    EXPECT_FALSE(pathExists(scratch / "taken/deep"));
}

TEST_P(Contract, AFileThatChangesDuringItsDownloadIsNotKept)
{
    const Path file = scratch.write("log", bytesOfSeveralPieces());
    const Progress changing{[&](const ProgressUpdate&) { File::openToAppend(file).write("more"); }};
    EXPECT_THROW(downloadInto(*workspace, file, scratch / "copy", changing), Error);
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "copy"));
}

TEST_P(Contract, AnUploadGoesOnWhereItWasCutOffAndIsSentOnce)
{
    const std::string bytes = bytesOfSeveralPieces();
    const UploadPiece first{hashOf(bytes), "pairs.csv", bytes.size(), 0, bytes.substr(0, 1000)};
    EXPECT_EQ(workspace->upload(first).received, 1000U);
    EXPECT_EQ(workspace->upload(first).received, 1000U); // a retry, as after a lost answer

    std::vector<std::int64_t> offsets;
    const Progress watching{[&](const ProgressUpdate& update) {
        if (update.stage.english().starts_with("Uploading"))
            offsets.push_back(update.done);
    }};
    const Path stored = uploadFile(*workspace, scratch.write("pairs.csv", bytes), watching);
    EXPECT_THAT(offsets,
                ElementsAre(1000, 1000 + transferPieceBytes, 1000 + 2 * transferPieceBytes));
    EXPECT_EQ(stored.filename(), "pairs.csv");
    EXPECT_TRUE(readFile(stored) == bytes);

    EXPECT_EQ(uploadFile(*workspace, scratch.write("again.csv", bytes), watching),
              stored.parent_path() / "again.csv");
    EXPECT_EQ(offsets.size(), 3U);
    EXPECT_EQ(readFile(uploadFile(*workspace, scratch.write("empty", ""), {})), "");
}

TEST_P(Contract, AnUploadNeedsItsHashAndAPlainName)
{
    const auto send = [&](const std::string& hash, const std::string& name) {
        return test::refusal([&] { workspace->upload({hash, name, 1, 0, "x"}); });
    };
    EXPECT_THAT(send(hashOf("y"), "a"), HasSubstr("changed"));
    EXPECT_THAT(send(hashOf("x"), "../a"), HasSubstr("cannot be uploaded"));
    EXPECT_THAT(send("..", "a"), HasSubstr("cannot be uploaded"));
    EXPECT_EQ(workspace->upload({hashOf("y"), "a", 1}).received, 0U);
    EXPECT_EQ(send(hashOf("x"), "a"), "");
}

TEST_P(Contract, AQuestionAboutATableKeepsItsKeyAndChoices)
{
    const Path table = scratch.write("prices.csv", "name;price\na;1,234\nb;2,345\n");
    try {
        workspace->inspect(DescribeTable{table});
        ADD_FAILURE();
    } catch (const InputError& error) {
        EXPECT_EQ(error.key(), "data.decimal");
        EXPECT_THAT(error.choices(), testing::UnorderedElementsAre("comma", "point"));
        EXPECT_EQ(error.message().kind(), Message::Kind::Template);
    }
    const TableDescription read = workspace->inspect(DescribeTable{table, {"data.decimal=comma"}});
    EXPECT_EQ(read.rows, 2);
    EXPECT_THAT(read.layout.columns, ElementsAre("name", "price"));
    EXPECT_TRUE(workspace->inspect(IdentifyPath{scratch.path()}).holdsTables);
    EXPECT_THAT(test::refusal([&] { workspace->inspectEncoded({"riddle"}, {}); }),
                HasSubstr("'riddle'"));
}

TEST_P(Contract, LongWorkReportsItsProgressAndCanBeCancelled)
{
    scratch.write("logs/a/metrics.csv", "step,loss\n1,2\n");
    EXPECT_THROW(workspace->import(scratch / "logs", {{}, [] { return true; }}), Cancelled);
    EXPECT_TRUE(workspace->list().empty());
    std::vector<Message> stages;
    workspace->import(scratch / "logs",
                      {[&](const ProgressUpdate& update) { stages.push_back(update.stage); }});
    EXPECT_THAT(stages, testing::Contains(msg("Importing")));
}

} // namespace lathe

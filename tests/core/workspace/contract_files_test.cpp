#include "contract.h"
#include "workspace/api/path_questions.h"

namespace lathe {
namespace {

std::string bytesOfSeveralPieces()
{
    std::string bytes(mostPieceBytes * 3 / 2, '\0');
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
        served.write(name, "12345");
    const Listing listing = workspace->browse(served / "data", {1, 5});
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
    served.write("model/deep/weights", bytes);
    using std::filesystem::perms;
    std::filesystem::permissions(served.write("model/empty", ""),
                                 perms::owner_all | perms::others_read);
    std::filesystem::create_symlink("nowhere", served / "model/latest");
    served.write("model/.secrets.json", "");
    std::filesystem::create_directory_symlink(served / "model", served / "model/circle");
    EXPECT_THAT(downloadInto(*workspace, served / "model", scratch / "copy", {}),
                ElementsAre(scratch / "copy/deep/weights", scratch / "copy/empty"));
    EXPECT_TRUE(readFile(scratch / "copy/deep/weights") == bytes);
    EXPECT_EQ(std::filesystem::status(scratch / "copy/empty").permissions(),
              perms::owner_all | perms::others_read);

    scratch.write("taken/empty", "mine");
    EXPECT_THAT(
        test::refusal([&] { downloadInto(*workspace, served / "model", scratch / "taken", {}); }),
        HasSubstr("is there already"));
    EXPECT_EQ(readFile(scratch / "taken/empty"), "mine");
    EXPECT_FALSE(pathExists(scratch / "taken/deep"));
}

TEST_P(Contract, AFileThatChangesDuringItsDownloadIsNotKept)
{
    const Path file = served.write("log", bytesOfSeveralPieces());
    const Progress changing{[&](const ProgressUpdate&) { File::openToAppend(file).write("more"); }};
    EXPECT_THROW(downloadInto(*workspace, file, scratch / "copy", changing), Error);
    EXPECT_TRUE(std::filesystem::is_empty(scratch / "copy"));
}

TEST_P(Contract, AQuestionAboutATableKeepsItsKeyAndChoices)
{
    const Path table = served.write("prices.csv", "name;price\na;1,234\nb;2,345\n");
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
    EXPECT_TRUE(workspace->inspect(IdentifyPath{served.path()}).holdsTables);
    EXPECT_THAT(test::refusal([&] { workspace->inspectEncoded({"riddle"}, {}); }),
                HasSubstr("'riddle'"));
}

TEST_P(Contract, LongWorkReportsItsProgressAndCanBeCancelled)
{
    served.write("logs/a/metrics.csv", "step,loss\n1,2\n");
    EXPECT_THROW(workspace->import(served / "logs", {{}, [] { return true; }}), Cancelled);
    EXPECT_TRUE(workspace->list().empty());
    std::vector<Message> stages;
    workspace->import(served / "logs",
                      {[&](const ProgressUpdate& update) { stages.push_back(update.stage); }});
    EXPECT_THAT(stages, testing::Contains(msg("Importing")));
}

} // namespace lathe

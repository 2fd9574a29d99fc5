#include "data/tables/table_parts.h"
#include "data/tables/table_reader.h"
#include "support/scratch.h"
#include "system/line_reader.h"

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

using TableRows = std::vector<std::vector<std::string>>;

TablePreview tableOf(std::string_view bytes, const TableHints& hints = {})
{
    const test::Scratch scratch;
    return previewTable(scratch.write("t.csv", bytes), hints, 1000);
}

} // namespace

TEST(TableReader, ReadsTheSameTableHoweverItWasSaved)
{
    std::string wide = "\xFF\xFE";
    for (const char byte : std::string("left\tright\tlabel\r\ncaf\xE9\tb\t1\r\nc\td\t0\r\n"))
        wide += {byte, '\0'};
    for (const std::string& saved : std::vector<std::string>{
             "left,right,label\ncafé,b,1\nc,d,0",
             "\xEF\xBB\xBFleft,right,label\r\ncafé,b,1\r\n\r\nc,d,0\r\n,,\r\n",
             "left;right;label\rcafé;b;1\rc;d;0\r", "sep=;\nleft;right;label\ncafé;b;1\nc;d;0\n",
             "My pairs\n\n\"left\",\"right\",\"label\"\n\"café\",b,1\nc,d,0\n", wide}) {
        const TablePreview table = tableOf(saved);
        EXPECT_THAT(table.layout.columns, testing::ElementsAre("left", "right", "label")) << saved;
        EXPECT_EQ(table.rows, (TableRows{{"café", "b", "1"}, {"c", "d", "0"}})) << saved;
    }
}

TEST(TableReader, FindsAColumnWhateverItsCaseAndSpacing)
{
    const test::Scratch scratch;
    const TableReader table(scratch.write("t.csv", "Größe (m),pH value\n1,2\n"));
    EXPECT_EQ(table.findColumn("GRO\u0308SSE(M)"), 0);
    EXPECT_EQ(table.findColumn(" ph_Value"), 1);
    EXPECT_EQ(table.findColumn("ph"), std::nullopt);
}

TEST(TableReader, TellsHeadersFromTitlesAndData)
{
    std::string common;
    for (int row = 0; row < 30; ++row)
        common += "query,document,0\n";
    const std::vector<std::tuple<std::string, const char*, bool>> cases{
        {"land,2019,2020,label\nuk,5,1,p\nfr,2,7,q\n", "land", false},
        {"sample,400,410,420\ns1,5,1,1\ns2,2,7,0\n", "0", true},
        {"Readings, March, lab 2\na,b,label\n1,2,p\n4,3,q\n", "a", false},
        {"x,y,kind\n0.9,0.1,y,\n0.2,0.4,n,\n0.5,0.4,n,\n", "x", false},
        {"rare query,some text,1\n" + common, "0", false},
        {"p,x,s\ne,x,t\np,b,s\n", "0", false}};
    for (const auto& [text, first, guess] : cases) {
        const TableLayout layout = tableOf(text, {.knownColumns = {"y"}}).layout;
        EXPECT_EQ(layout.columns[0], first) << text;
        EXPECT_EQ(layout.headerIsGuess, guess) << text;
    }
}

TEST(TableReader, SpacesAndBracesInsideCellsDoNotChangeTheFormat)
{
    for (const char* row :
         {"555 123 4000,555 124 4000,0\n", "0,3 1 4 2 7,1\n", "{\"a\": 1}\t{\"a\": 2}\t1\n"})
        EXPECT_EQ(tableOf(std::string(row) + row).layout.columns.size(), 3U) << row;
    EXPECT_EQ(tableOf("1,5 2,25 1\n3,5 0,75 0\n").rows[0][1], "2,25");
}

TEST(TableReader, OneColumnDoesNotSettleTheThousandsOfAnother)
{
    EXPECT_EQ(tableOf("version;weight\n19.11;1,387\n").layout.doubtfulNumber, "1,387");
    EXPECT_EQ(tableOf("price;weight\n1.234,5;1,387\n1.234;2,500\n").layout.doubtfulNumber, "");
    EXPECT_EQ(tableOf("x,tags\n5.965,\"1,2\"\n1.250,a\n").layout.decimal, DecimalMark::Point);
}

TEST(TableReader, QuotesInTabSeparatedTextAreText)
{
    EXPECT_EQ(
        tableOf("\"big\" tv\t19\" screen\t1\n\"open\tb\t0\nc\td\t0\n").rows,
        (TableRows{{"\"big\" tv", "19\" screen", "1"}, {"\"open", "b", "0"}, {"c", "d", "0"}}));
}

TEST(TableReader, AFirstRowWithABadLabelIsNotDroppedAsAHeader)
{
    for (const std::string& first :
         {std::string("a\tb\tn/a"), std::string(70, 'a') + " b\tc\tmaybe"})
        EXPECT_EQ(tableOf(first + "\nc\td\t0\ne\tf\t1\n").rows.size(), 3U) << first;
}

TEST(TableReader, NamesThePhysicalLineOfABadRow)
{
    EXPECT_THAT(test::refusal([] { tableOf("a,b,label\n\"x\ny\",b,1\nc,d,0\ne,f,0\nc,d,e,0\n"); }),
                testing::HasSubstr("t.csv, line 6"));
}

TEST(TableReader, ARowKeepsItsPlaceAmongRowsOfEmptyCells)
{
    const test::Scratch scratch;
    const auto placesIn = [](const Path& path, DataRules rules) {
        TableReader table(path, {.rules = rules});
        std::vector<std::int64_t> places;
        for (Record row; table.next(row);)
            places.push_back(row.row);
        places.push_back(table.rowCount());
        return places;
    };
    const Path file = scratch.write("0.csv", "a,label\n1,2\n,\n\n \n\"x\ny\",3\n,\n");
    EXPECT_THAT(placesIn(file, DataRules::Current), testing::ElementsAre(0, 2, 4));
    EXPECT_THAT(placesIn(file, DataRules::Version1), testing::ElementsAre(0, 1, 2));
    scratch.write("1.csv", "a,label\n,\n5,6\n");
    EXPECT_THAT(placesIn(file.parent_path(), DataRules::Current), testing::ElementsAre(0, 2, 5, 6));
}

TEST(TableReader, KnowsTheIndexesThatPandasStored)
{
    const TableLayout layout = tableOf(",Unnamed: 0,a,Unnamed: 3,label\n0,0,1,2,p\n").layout;
    EXPECT_THAT(layout.indexColumns, testing::ElementsAre(0, 1));
}

TEST(TableReader, AJobsKeysOnlyAnswerTheQuestionsOfAnotherTable)
{
    const test::Scratch scratch;
    const TableHints hints = TableHints{.header = "no"}.forOtherTable();
    EXPECT_TRUE(TableReader(scratch.write("a.csv", "id,name\n1,b\n"), hints).layout().header);
    const Path doubtful = scratch.write("b.csv", "smith,smyth\njones,johns\n");
    EXPECT_FALSE(TableReader(doubtful, hints).layout().header);
    EXPECT_THROW(TableReader(doubtful, TableHints().forOtherTable()), InputError);
}

TEST(TableReader, TheHashOfAFolderFollowsItsPartsAlone)
{
    const test::Scratch scratch;
    const Path folder = scratch.write("0.csv", "a\n1\n").parent_path();
    const std::string before = hashTable(folder);
    scratch.write(".0.csv.crc", "x");
    EXPECT_EQ(hashTable(folder), before);
    scratch.write("0.csv", "a\n2\n");
    EXPECT_NE(hashTable(folder), before);
}

RC_GTEST_PROP(LineReader, TreatsAllLineEndsAndMarksAlike, ())
{
    const auto letters = rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab ")));
    std::vector<std::string> lines;
    std::string text;
    for (int count = *rc::gen::inRange(0, 6); count > 0; --count) {
        text.append(*rc::gen::element<std::string>("", "\xEF\xBB\xBF"));
        text.append(lines.emplace_back("é" + *letters));
        text.append(*rc::gen::element<std::string>("\n", "\r\n", "\r", count == 1 ? "" : "\n"));
    }
    const test::Scratch scratch;
    LineReader reader(scratch.write("lines", text));
    std::vector<std::string> read;
    for (std::string line; reader.next(line);)
        read.push_back(line);
    RC_ASSERT(read == lines);
}

RC_GTEST_PROP(TableReader, ReadsBackAnyQuotedCells, ())
{
    const auto cell =
        rc::gen::container<std::string>(rc::gen::elementOf(std::string("ab,;\t\"\n ")));
    TableRows rows;
    std::string csv = "left,right,label\n";
    for (int count = *rc::gen::inRange(1, 6); count > 0; --count) {
        for (const std::string& text : rows.emplace_back(std::vector{*cell, *cell})) {
            csv += '"';
            for (const char letter : text)
                csv.append(letter == '"' ? 2 : 1, letter);
            csv += "\",";
        }
        csv += rows.back().emplace_back("1") + "\n";
    }
    RC_ASSERT(tableOf(csv, {.quotes = true}).rows == rows);

    // Without the quotes hint, a cell whose lines look like rows may raise a question, but is never
    // misread.
    const test::Scratch scratch;
    TableRows read;
    try {
        TableReader table(scratch.write("t.csv", csv), {});
        for (Record row; table.next(row);)
            read.push_back(row.cells);
        RC_ASSERT(read == rows);
    } catch (const InputError& question) {
        RC_ASSERT(question.key() == "data.quotes");
    }
}

} // namespace lathe

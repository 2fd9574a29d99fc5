#include "support/scratch.h"
#include "tables/table_reader.h"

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
             "left;right;label\rcaf\xE9;b;1\rc;d;0\r", "sep=;\nleft;right;label\ncafé;b;1\nc;d;0\n",
             "My pairs\n\n\"left\",\"right\",\"label\"\n\"café\",b,1\nc,d,0\n", wide}) {
        const TablePreview table = tableOf(saved);
        EXPECT_THAT(table.layout.columns, testing::ElementsAre("left", "right", "label")) << saved;
        EXPECT_EQ(table.rows, (TableRows{{"café", "b", "1"}, {"c", "d", "0"}})) << saved;
    }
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
    RC_ASSERT(tableOf(csv).rows == rows);
}

} // namespace lathe

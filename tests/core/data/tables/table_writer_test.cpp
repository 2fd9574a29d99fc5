#include "base/numbers.h"
#include "base/strings.h"
#include "compare/table_text.h"
#include "jobs/scored_table.h"
#include "support/scratch.h"

#include <algorithm>
#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace lathe {
namespace {

TEST(ColumnTyper, MakesNumbersOnlyOfCellsThatLoseNothing)
{
    using enum WrittenColumn::Type;
    for (const auto& [cells, type] : std::vector<std::pair<std::string, WrittenColumn::Type>>{
             {"1,,-20", Integer},
             {"1,007", Text},
             {"1,+2", Text},
             {"1234567890123456", Text},
             {"1e5", Text},
             {"1.0,2.25,3", Number},
             {"12.50,3.10", Number},
             {"250.10,250.1", Text},
             {"nan", Text},
             {"inf", Text},
             {"6.685918818869517e-05,0.9857329208048792", Number},
             {".5", Text},
             {"5.", Text},
             {",", Text},
             {" 1", Text}}) {
        ColumnTyper typer;
        for (const std::string& cell : splitAt(cells, ','))
            typer.add(cell);
        EXPECT_TRUE(typer.type() == type) << cells;
    }
}

TEST(TableWriter, RefusesMoreRowsThanASheetHolds)
{
    const test::Scratch scratch;
    EXPECT_THROW(TableWriter::open(scratch / "a.xlsx", {{"a"}}, 1'048'576), InputError);
    EXPECT_TRUE(std::filesystem::is_empty(scratch.path()));
}

RC_GTEST_PROP(ScoredTable, SortsAndFiltersAsAListDoes,
              (const std::vector<std::int8_t>& values, std::int8_t least, bool isDescending))
{
    ScoredTable table({"the value"}, {DecimalMark::Point});
    std::vector<std::uint64_t> expected;
    for (const std::int8_t value : values) {
        if (value >= least)
            expected.push_back(table.size());
        table.add(std::vector{std::to_string(value)}, "x", std::to_string(table.size()));
    }
    std::ranges::stable_sort(
        expected, {}, [&](std::uint64_t row) { return isDescending ? -values[row] : values[row]; });
    RC_ASSERT(table.select({"X the_value>=" + std::to_string(least), 0, isDescending}, {}) ==
              expected);
    for (const std::uint64_t row : expected)
        RC_ASSERT(table.row(row) == (std::vector<std::string>{std::to_string(values[row]), "x",
                                                              std::to_string(row)}));
}

TEST(ScoredTable, AFilterMeansWhatItSaysOrIsRefused)
{
    using enum DecimalMark;
    ScoredTable table({"_score", "city", "label", "price", "zip", "day"},
                      {Point, Point, Point, Comma, Point, Point});
    const auto add = [&](const char* cells, const char* score) {
        table.add(splitAt(cells, '|'), "1", score);
    };
    add("9|New York|1.0|10,5|007|2025-12-31", "0.1");
    add("0|York|0.0|1.200,25|7|2026-01-02", "0.95");
    add("0|a>b||NA|12|", "0.5");
    add("0||1.0|-9|8|2026-03-01", "0.9");
    using Rows = std::vector<std::uint64_t>;
    for (const auto& [filter, rows] :
         std::vector<std::pair<std::string, Rows>>{{"score>=0,9", {1, 3}},
                                                   {"score >= 90%", {1, 3}},
                                                   {"_score>1", {0}},
                                                   {"label=1", {0, 3}},
                                                   {"label == 1 price> 0", {0}},
                                                   {"label!=1", {1, 2}},
                                                   {"city=\"new york\"", {0}},
                                                   {"\"city=New York\"", {0}},
                                                   {"city:\"w Y\"", {0}},
                                                   {"city=\"\" zip=8", {3}},
                                                   {"\"a>b\"", {2}},
                                                   {"york", {0, 1}},
                                                   {"price>10", {0, 1}},
                                                   {"price>10,5", {1}},
                                                   {"zip=7", {1}},
                                                   {"day>=2026", {1, 3}}})
        EXPECT_EQ(table.select({filter}, {}), rows) << filter;
    for (const char* filter : {"scor>0.5", "score=>0.9", "score>high", "a>b", "score>", ">1"})
        EXPECT_THROW(table.select({filter}, {}), InputError) << filter;
    EXPECT_EQ(table.select({"", 3}, {}), (Rows{3, 0, 1, 2}));
}

TEST(TableText, KeepsEveryCellText)
{
    const std::vector<std::vector<TextCell>> rows{{{"run"}, {"macro_f1"}},
                                                  {{"=a|b_ <i>\n[1]"}, {"0.91 ± 0.02", true}},
                                                  {{"5% & \\x{~}"}, {"-1"}}};
    EXPECT_EQ(tableAsText(rows, TableMarkup::Csv),
              "run,macro_f1\n\"'=a|b_ <i>\n[1]\",0.91 ± 0.02\n5% & \\x{~},-1\n");
    EXPECT_EQ(tableAsText(rows, TableMarkup::Markdown), R"(| run | macro_f1 |
| --- | ---: |
| =a\|b\_ \<i\> \[1\] | **0.91 ± 0.02** |
| 5% \& \\x{\~} | -1 |
)");
    EXPECT_EQ(tableAsText(rows, TableMarkup::Latex), R"(\begin{tabular}{lr}
\toprule
run & macro\_f1 \\
\midrule
=a\textbar{}b\_ \textless{}i\textgreater{} {[}1] & \textbf{0.91 $\pm$ 0.02} \\
5\% \& \textbackslash{}x\{\textasciitilde{}\} & -1 \\
\bottomrule
\end{tabular}
)");
}

} // namespace
} // namespace lathe

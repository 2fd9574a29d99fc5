#include "commands.h"
#include "path_descriptions.h"
#include "terminal.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "workspace/api/path_questions.h"

#include <iostream>

namespace lathe::cli {
namespace {

constexpr std::size_t widestCell = 28;
constexpr std::size_t mostColumnsShown = 24;

std::vector<std::string> shortened(std::vector<std::string> cells)
{
    if (cells.size() > mostColumnsShown) {
        cells.erase(cells.begin() + mostColumnsShown - 1, cells.end() - 1);
        cells.insert(cells.end() - 1, "…");
    }
    for (std::string& cell : cells) {
        if (cell.size() > widestCell)
            cell = cell.substr(0, validUtf8Length(cell.substr(0, widestCell))) + "…";
    }
    return cells;
}

Json readingAsJson(const TableLayout& layout)
{
    Json reading{{"format", layout.formatName().english()},
                 {"gzip", layout.compression == "gzip"},
                 {"header", layout.header}};
    if (!layout.compression.empty())
        reading["compression"] = layout.compression;
    if (!layout.parts.empty())
        reading["parts"] = layout.parts;
    if (layout.format == TableFormat::Workbook)
        reading.update({{"sheet", layout.sheet}, {"skip_lines", layout.firstLine - 1}});
    if (layout.isText())
        reading.update({{"encoding", layout.encoding}, {"line_ends", layout.lineEnds.english()}});
    if (layout.format == TableFormat::Delimited)
        reading.update({{"separator", layout.separatorName()},
                        {"skip_lines", layout.firstLine - 1},
                        {"decimal", layout.decimal == DecimalMark::Comma ? "comma" : "point"}});
    return reading;
}

} // namespace

int inspectCommand(const Arguments& given)
{
    const auto [workspace, arguments] = given.openForFiles();
    if (describeUnlessTable(*workspace, arguments))
        return 0;
    auto [layout, rows, blankRows, head] = workspace->inspect(
        DescribeTable{resolvePath(arguments.subject, "."), arguments.launch.settings});
    if (arguments.json) {
        printJson({{"columns", layout.columns},
                   {"rows", rows},
                   {"head", head},
                   {"blank_rows", blankRows},
                   {"reading", readingAsJson(layout)},
                   {"warnings", Json::array()}});
        return 0;
    }
    Rows facts{
        {"read as", layout.describe().english()},
        {"size", commaList({countOf(rows, "row"), countOf(std::ssize(layout.columns), "column")})
                     .english()}};
    if (blankRows > 0)
        facts.push_back({"skipped", countOf(blankRows, "blank row").english()});
    printTable(facts);
    std::cout << '\n';
    head.insert(head.begin(), layout.columns);
    std::ranges::transform(head, head.begin(), shortened);
    printTable(head);
    return 0;
}

} // namespace lathe::cli

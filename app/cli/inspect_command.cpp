#include "commands.h"
#include "terminal.h"
#include "text_descriptions.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "jobs/shared_options.h"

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
    Json reading{
        {"format", layout.formatName()}, {"gzip", layout.gzipped}, {"header", layout.header}};
    if (layout.isText())
        reading.update(
            {{"encoding", encodingName(layout.encoding)}, {"line_ends", layout.lineEnds}});
    if (layout.format == TableFormat::Delimited)
        reading.update({{"separator", layout.separatorName()},
                        {"skip_lines", layout.firstLine - 1},
                        {"decimal", layout.decimal == DecimalMark::Comma ? "comma" : "point"}});
    return reading;
}

} // namespace

int inspectCommand(const Arguments& arguments)
{
    if (describeText(arguments))
        return 0;
    TableReader reader(resolvePath(arguments.subject, "."),
                       tableHintsFrom(arguments.launch.settings));
    const TableLayout& layout = reader.layout();
    Rows head;
    std::int64_t rows = 0;
    for (Record row; reader.next(row); ++rows) {
        if (head.size() < previewRows)
            head.push_back(row.cells);
    }
    const std::vector<std::string> warnings = layout.doubts(reader.path().filename());
    if (arguments.json) {
        printJson({{"columns", layout.columns},
                   {"rows", rows},
                   {"head", head},
                   {"blank_rows", reader.blankRows()},
                   {"reading", readingAsJson(layout)},
                   {"warnings", warnings}});
        return 0;
    }
    Rows facts{
        {"read as", layout.describe()},
        {"size", countOf(rows, "row") + ", " + countOf(std::ssize(layout.columns), "column")}};
    if (reader.blankRows() > 0)
        facts.push_back({"skipped", countOf(reader.blankRows(), "blank row")});
    for (const std::string& warning : warnings)
        facts.push_back({"warning", warning});
    printTable(facts);
    std::cout << '\n';
    head.insert(head.begin(), layout.columns);
    std::ranges::transform(head, head.begin(), shortened);
    printTable(head);
    return 0;
}

} // namespace lathe::cli

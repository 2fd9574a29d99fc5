#include "base/packing.h"
#include "base/strings.h"
#include "data/datasets/column_profile.h"
#include "data/tables/cells/amount_cells.h"
#include "data/tables/cells/cells.h"
#include "data/tables/cells/time_cells.h"
#include "data/tables/compression.h"
#include "data/tables/table_reader.h"
#include "fuzz/targets.h"

#include <map>
#include <zip.h>

namespace lathe::fuzz {
namespace {

void readTable(std::string_view bytes, const test::Scratch& scratch, TableHints hints)
{
    if (!compressionOf(bytes).empty() || bytes.starts_with("PAR1"))
        return;                   // Arrow and liblzma parse these formats
    hints.endByte = bytes.size(); // keeps the read blocks small
    TableReader table(scratch.write("table", bytes), hints);
    const TableLayout& layout = table.layout();
    layout.describe();
    require(table.column(table.referenceTo(0)) == 0, "a column is found by its reference");
    ColumnProfile profile(layout.columns[0], layout.decimal);
    std::vector<float> series;
    for (Record row; table.next(row);) {
        require(row.cells.size() == layout.columns.size(), "a row has a cell for each column");
        for (const std::string& cell : row.cells) {
            require(validUtf8Length(cell) == cell.size(), "a cell is UTF-8");
            profile.add(cell);
            parseAmount(cell, layout.decimal);
            parseWrittenTime(cell);
            categoryKey(cell);
            parseSeries(cell, series);
        }
    }
}

/// Reads the input as a table. Its first byte chooses the hints.
void parseTable(std::string_view bytes, const test::Scratch& scratch)
{
    const std::array<TableHints, 8> hints{
        {{.asks = false},
         {.header = "yes", .knownColumns = {"a"}},
         {.header = "no", .decimal = "comma"},
         {},
         {.separator = "space", .encoding = "utf-16le", .decimal = "point"},
         {.quotes = false, .skipLines = 1, .asks = false},
         {.plainLines = true},
         {.separator = "tab", .encoding = "windows-1252"}}};
    const auto choice = unpack<std::uint8_t>(bytes);
    readTable(bytes, scratch, hints[choice % hints.size()]);
}

void parseNpy(std::string_view bytes, const test::Scratch& scratch)
{
    readTable("\x93NUMPY" + std::string(bytes), scratch, {});
}

void parseTimeSeries(std::string_view bytes, const test::Scratch& scratch)
{
    readTable("@problemName x\n" + std::string(bytes), scratch, {});
}

/// Zips `files` and reads the zip. Fuzzing the zip's own bytes would nearly always fail a checksum.
void readZip(const std::map<std::string, std::string>& files, const test::Scratch& scratch)
{
    const Path path = scratch.write("packed", "");
    zip_t* zip = zip_open(path.c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    require(zip != nullptr, "a zip can be made");
    for (const auto& [name, content] : files)
        zip_file_add(zip, name.c_str(), zip_source_buffer(zip, content.data(), content.size(), 0),
                     0);
    require(zip_close(zip) == 0, "a zip can be written");
    readTable(readFile(path), scratch, {.asks = false});
}

/// Splits `bytes` at "|" into exactly `count` pieces.
std::vector<std::string> piecesOf(std::string_view bytes, std::size_t count)
{
    std::vector<std::string> pieces = splitAt(bytes, '|');
    pieces.resize(count);
    return pieces;
}

void parseXlsx(std::string_view bytes, const test::Scratch& scratch)
{
    const auto pieces = piecesOf(bytes, 3);
    const auto related = [](const std::string& type) {
        return "<R Id='" + type + "' Type='" + type + "' Target='" + type + "'/>";
    };
    readZip({{"[Content_Types].xml", "<T/>"},
             {"_rels/.rels", "<R Type='officeDocument' Id='a' Target='workbook.xml'/>"},
             {"_rels/workbook.xml.rels",
              "<L>" + related("sheet") + related("sharedStrings") + related("styles") + "</L>"},
             {"workbook.xml", "<sheet name='a' id='sheet'/>"},
             {"sheet", "<w><sheetData>" + pieces[0] + "</sheetData></w>"},
             {"sharedStrings", "<sst>" + pieces[1] + "</sst>"},
             {"styles", "<s>" + pieces[2] + "</s>"}},
            scratch);
}

void parseOds(std::string_view bytes, const test::Scratch& scratch)
{
    readZip({{"META-INF/manifest.xml", "<m/>"},
             {"content.xml", "<d><b><s><table>" + std::string(bytes) + "</table></s></b></d>"}},
            scratch);
}

void parseParts(std::string_view bytes, const test::Scratch& scratch)
{
    const auto pieces = piecesOf(bytes, 3);
    readZip({{"k=a/0", pieces[0]}, {"k=a/1", pieces[1]}, {"k=b/0", pieces[2]}}, scratch);
}

std::string npySeed(const std::string& type, const std::string& order, const std::string& shape)
{
    std::string header =
        "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': (" + shape + "), }";
    header.resize(96, ' ');
    return std::string{1, 0, 96, 0} + header + std::string(64, 'A');
}

} // namespace

Target tableTarget()
{
    using namespace std::string_literals;
    return {"table",
            parseTable,
            {"0id,name,label\n1,\"a, \"\"b\"\"\nc\",yes\n2,é,no\n\n3,$12,1\n",
             "0sep=;\r\nTitle\r\na;b;class\r\n1,5;1.234;x\r\n(2,25);40%;y\r\n",
             "0# x y z\n1 2.5 NA\n2 3e4 ?\n", "0a\tb\nr1\t1\t\"x\nr2\t2\ty\n",
             "0time|series\n2031-04-30T17:05:00.25+02:00|[1, 2.5, ?]\n17:05|[3]\n",
             "0{\"a\": 1, \"b\": \"\\u00e9\"}\n{\"b\": null, \"c\": [1, {\"d\": NaN}]}\n",
             "0\xFF\xFEx\0,\0y\0\n\0001\0,\0002\0"s, "7n\xE9\tb\r1\t2\r",
             "0[{\"a\": \"}\\\"\"},\n {\"b\": NaN}][]", "3a,label\n1,2\nlabel,a\n\"3\n4\",5\n",
             "1a,b\n1,2\n", "2\"1,5\",2\n", "5title\na,b\n\"1,2\n", "6a line\n\nanother\n"}};
}

Target xlsxTarget()
{
    return {"xlsx",
            parseXlsx,
            {"<row r='2'><c r='B2' t='s'><v>0</v></c><c t='inlineStr'><is><t>b</t></is></c></row>"
             "<row><c r='B3' s='1'><v>45000.5</v></c><c t='b'><f>A1</f><v>1</v></c></row>"
             "<row><c r='B4' s='2'><v>1.5e17</v></c><c t='d'><v>2031-04-30T00:00:00</v></c></row>"
             "|<si><r><t>label_x000D_</t></r><rPh><t>x</t></rPh></si>"
             "|<numFmts><f numFmtId='164' formatCode='[h]:mm \"d\"'/></numFmts>"
             "<cellXfs><x numFmtId='164'/><x numFmtId='22'/><x/></cellXfs>"}};
}

Target odsTarget()
{
    return {"ods",
            parseOds,
            {"<table-row><c number-columns-repeated='3'><p>a<s c='2'/>b<tab/></p></c></table-row>"
             "<table-row number-rows-repeated='2'><c value-type='float' value='7'><p>007</p></c>"
             "<c value-type='time' time-value='PT1H2M3.5S'/>"
             "<c value-type='date' date-value='2031-04-30T17:05:00'/></table-row>"}};
}

Target partsTarget()
{
    return {"parts",
            parseParts,
            {"a,label\n1,2\n|label,a\n3,4\n,\n|5,6\n", "{\"a\": 1}\n|[{\"b\": 2}]|\n"}};
}

Target npyTarget()
{
    return {"npy",
            parseNpy,
            {npySeed("<f8", "False", "4, 2"), npySeed(">f4", "True", "2, 2, 3"),
             npySeed("<f2", "False", "8,"), npySeed("<i2", "True", "3, 4"),
             npySeed("|b1", "False", "2, 3, 4"), npySeed("<U2", "False", "2, 2"),
             npySeed("|S3", "False", "5,")}};
}

Target timeSeriesTarget()
{
    return {"ts",
            parseTimeSeries,
            {"# note\n@timeStamps false\n@dimensions 2\n@equalLength true\n@seriesLength 3\n"
             "@classLabel true a B\n@data\n1,2,3:4,?,6:a\n% note\n7,8,9:1,2,NaN:b\n",
             "@univariate true\n@targetLabel true\n@data\n1,2:0.5\n3:1.5\n",
             "@classLabel false\r\n@data\r\n1,2:3,4\r\n"}};
}

} // namespace lathe::fuzz

#pragma once

#include "data/tables/row_source.h"
#include "data/tables/zip_archive.h"

// Workbooks are streamed from their XML. liborcus holds a whole unpacked sheet in memory, so that
// no limit on its size could be kept.
namespace lathe {

/// Reads a sheet's next row that is not blank, without trailing empty cells; false at the end.
/// Record::line is the row's number from 1. Dates come as ISO 8601, and numbers with a point.
using SheetCursor = std::function<bool(Record&)>;

struct Sheet {
    std::string name;
    bool hidden = false;
    std::function<bool()> hasData;
    std::function<SheetCursor()> open;
};

inline constexpr std::int64_t maxSheetRows = 16'777'216; // as in LibreOffice's very large sheets

/// Throws InputError when a workbook has too many sheets to look through.
void requireFewSheets(std::size_t count, const Path& workbook);

bool isWorkbook(const ZipArchive& zip);
std::vector<Sheet> sheetsOfXlsx(const ZipArchive& zip, const Progress& progress);
std::vector<Sheet> sheetsOfOds(const ZipArchive& zip, const Progress& progress);

/// Opens the sheet that data.sheet names, or the only one with data. Otherwise throws InputError
/// with choices for data.sheet.
std::unique_ptr<RowSource> openSheetRows(const ZipArchive& zip, const TableHints& hints,
                                         const Progress& progress);

/// Builds one row of a sheet. Beyond maxColumns or maxRecordBytes it sets the row's fault.
class SheetRow {
public:
    explicit SheetRow(Record& row);

    /// Puts `text` into `count` cells from `column` on.
    void set(std::uint64_t column, const std::string& text, std::uint64_t count = 1);
    void refuseFormula(std::uint64_t column);

private:
    Record& m_row;
    std::uint64_t m_bytes = 0;
};

/// A spreadsheet's letters for a column counted from 0, such as "AB" for 27.
std::string columnLetters(std::uint64_t column);

/// A number as a workbook stores it, in its shortest form; a whole one keeps all its digits.
std::string sheetNumber(std::string_view stored);
/// An ISO 8601 date as a cell: with a space before the time, and no time if it is midnight.
std::string sheetDate(std::string_view stored);
/// A time of day or a duration as a cell, such as "17:05:00" or "36:00:00.250".
std::string sheetClock(std::int64_t milliseconds);

} // namespace lathe

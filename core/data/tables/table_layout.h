#pragma once

#include "base/data_rules.h"
#include "data/tables/cells/number_cells.h"
#include "data/tables/formats/record_reader.h"

#include <optional>

namespace lathe {

/// A job's options for reading a table, with the values that a job file uses. What is "auto" or
/// unset is detected. Where detection is unsure, it asks: it throws InputError with choices.
struct TableHints {
    std::string header = "auto";    ///< or "yes" or "no"
    std::string separator = "auto"; ///< or one of separatorNames()
    std::string encoding = "auto";  ///< or a name that iconv knows; see FileSetting
    std::string decimal = "auto";   ///< or "point" or "comma"
    std::string dateOrder = "auto"; ///< or "dmy" or "mdy"
    /// A workbook's sheet, by name or position; "" detects it. See FileSetting.
    std::string sheet;
    /// Which files of a zip or a folder to read, with * as a wildcard. See FileSetting.
    std::string member;
    DataRules rules = DataRules::Current;
    std::optional<bool> quotes; ///< whether double quotes wrap cells
    /// "auto", "yes" or "no": whether the first column holds row names, if the header lacks a name.
    std::string rowNames = "auto";
    std::optional<std::int64_t> skipLines;
    std::vector<std::string> knownColumns; ///< a first row that holds one of these is a header
    bool plainLines = false;               ///< read text other than JSON as one cell per line
    bool keepsBlankLines = false;          ///< with plainLines, keep blank lines as rows
    std::string onlyColumn;                ///< if a Parquet file has this column, read no other
    std::uint64_t endByte = UINT64_MAX;    ///< stop here, in text that is still being written
    /// Whether an ambiguous layout throws InputError with choices. If false, the likeliest reading
    /// is taken, but bytes that cannot be decoded are still an error.
    bool asks = true;
    bool isOnlyFile = false;  ///< the hints are for one file, not for all files of a job
    Path partOf;              ///< the folder or zip, where the file is one of its parts
    bool isLaterPart = false; ///< not the first part, whose layout it must match; never asks
    /// The hints of the job's main table, used only where this table's layout is ambiguous.
    std::shared_ptr<const TableHints> answers;

    bool isCurrent() const { return rules == DataRules::Current; }
    bool mayAsk() const { return asks && isCurrent(); }
    /// Hints for a table of another kind in the same job, such as the records that pairs refer to.
    /// Its layout is detected on its own, and these hints only settle what is ambiguous.
    TableHints forOtherTable() const;
    /// Copies the option `key`, such as "data.header", from `answers`. False if nothing changed.
    bool takeAnswer(const std::string& key);
};

/// The values of data.separator ("comma", "tab" and so on), each with its character.
const std::vector<std::pair<std::string, char>>& separatorNames();
/// A separator's name from separatorNames(), or else the character in quotes.
std::string separatorName(char separator);

enum class TableFormat { Delimited, JsonLines, Parquet, Npy, TimeSeries, JsonArray, Workbook };

/// Such as "a.csv, line 3", or "a.xlsx, row 3" for a format without lines.
Message placeInTable(const Path& file, std::int64_t line, bool hasLines);

/// How a table is read: its format, dialect and columns, as given or detected.
struct TableLayout {
    TableFormat format = TableFormat::Delimited;
    std::string compression; ///< "gzip", "bz2", "xz", "zstd", "lz4", "zip" or ""
    std::vector<Path> parts; ///< the files that are read, when they are in a folder or a zip
    std::string sheet;
    Dialect dialect;
    std::string encoding = "UTF-8";
    Message lineEnds; ///< such as "CRLF" or "LF and CRLF"
    DecimalMark decimal = DecimalMark::Point;
    bool header = false;                   ///< whether the columns have names
    std::int64_t firstLine = 1;            ///< of the header or the first row, below any titles
    std::vector<std::string> columns;      ///< positions from "0" when they have no names
    std::vector<std::size_t> indexColumns; ///< in rising order

    bool headerIsGuess = false; ///< detection was unsure, and did not ask
    bool hasRowNames = false;   ///< the header is one name short, as R writes it
    /// A number such as "1,234" whose decimal mark no other number settles, or "".
    std::string doubtfulNumber;
    std::size_t doubtfulColumn = 0; ///< the column of doubtfulNumber

    /// Whether the column is a nameless index, as pandas and R store one. It is never an input.
    bool isIndex(std::size_t column) const;
    bool isText() const;
    bool isJson() const;
    Message formatName() const;
    std::string separatorName() const;
    /// "line 3", or "row 3" in a format without lines.
    Message placeName(std::int64_t line) const;
    /// The layout in words, such as "comma-separated, UTF-8, header on line 1".
    Message describe() const;
};

} // namespace lathe

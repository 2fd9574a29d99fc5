#pragma once

#include "data/tables/row_source.h"

#include <map>
#include <variant>

namespace lathe {

/// A column's name, or its position: from 0, or from the end when negative.
using ColumnRef = std::variant<std::string, std::int64_t>;

/// Streams the rows of a user's table, in any format. Every cell is text, as it was saved.
class TableReader {
public:
    /// `path` is a file, a folder of parts, or a sheet or a file inside another: "book.xlsx/Sales".
    /// Throws InputError when it is missing, empty or not a table, and with choices when it can be
    /// read in several ways. Detection can read the whole file, so `progress` may stop it, and
    /// later reading, with Cancelled.
    explicit TableReader(const Path& path, const TableHints& hints = {},
                         const Progress& progress = {});

    const Path& path() const { return m_path; }
    const TableLayout& layout() const { return m_rows->layout; }
    /// How many blank rows have been skipped so far.
    std::int64_t blankRows() const { return m_rows->blankRows; }
    /// How many rows have been read, as Record::row counts them: including rows of empty cells.
    std::int64_t rowCount() const;

    /// Reads the next row that is not blank; false at the end. Throws InputError, with the line,
    /// for a bad row, and with choices for quotes or bytes that can be read in several ways.
    bool next(Record& row);

    /// Finds a column by name, ignoring case and spacing. Throws InputError if several match.
    std::optional<std::size_t> findColumn(std::string_view name) const;
    /// A column's index. Throws InputError, with the nearest name, if there is no such column.
    std::size_t column(const ColumnRef& reference) const;

    /// Refers to a column by name if that is unique, so that other files may order their columns
    /// differently, and else by position.
    ColumnRef referenceTo(std::size_t column) const;

    /// Where a row is, for a message: "a.csv, line 3" or "a.parquet, row 3".
    Message placeOf(const Record& row) const;

private:
    Path m_path;
    std::unique_ptr<RowSource> m_rows;
    std::multimap<std::string, std::size_t> m_columnsByKey;
    DataRules m_rules;
    std::int64_t m_rowsRead = 0;
    std::uint64_t m_cellBytes = 0;
};

/// Tells `hints` that a row which holds these names is a header.
void addKnownColumns(TableHints& hints, const std::vector<ColumnRef>& columns);

inline constexpr std::size_t previewRows = 20;

/// The start of a table, to show to the user.
struct TablePreview {
    TableLayout layout;
    std::vector<std::vector<std::string>> rows;
};

/// Reads a table's first rows. Takes the likeliest reading of an ambiguous layout, but still throws
/// InputError with choices for an unknown encoding.
TablePreview previewTable(const Path& path, const TableHints& hints, std::size_t maxRows);

} // namespace lathe

#pragma once

#include "tables/table_layout.h"

#include <variant>

namespace lathe {

/// A column's name, or its position: from 0, or from the end when negative.
using ColumnRef = std::variant<std::string, std::int64_t>;

/// Streams the rows of a user's table. Every cell is text, exactly as it was saved.
class TableReader {
public:
    /// Throws InputError when the file is missing, empty or not delimited text.
    explicit TableReader(const Path& path, const TableHints& hints = {});

    const Path& path() const { return m_path; }
    const TableLayout& layout() const { return m_layout; }

    /// Skips blank rows; false at the end. Throws InputError, with the line, for a bad row.
    bool next(Record& row);

    /// Whatever its case and spacing.
    std::optional<std::size_t> findColumn(std::string_view name) const;
    /// Throws InputError with the nearest name.
    std::size_t column(const ColumnRef& reference) const;

    /// "<path>, line <n>: ", to start a message about a row.
    std::string placeOf(const Record& row) const;

private:
    bool fits(const Record& row) const;

    Path m_path;
    RecordReader m_reader;
    TableLayout m_layout;
};

/// The start of a table, to show to the user.
struct TablePreview {
    TableLayout layout;
    std::vector<std::vector<std::string>> rows;
};

TablePreview previewTable(const Path& path, const TableHints& hints, std::size_t maxRows);

} // namespace lathe

#pragma once

#include "tables/table_reader.h"

namespace lathe {

/// A file that sentences come from, and how to read it.
struct TextSource {
    std::string name;
    Path path;
    TableHints hints;
    std::optional<ColumnRef> text;     ///< by default the column called text, or the only one
    std::optional<ColumnRef> document; ///< by default the column called doc_id, if there is one

    /// Takes it for plain lines, unless its name or a setting says that it is a table.
    void settleFormat();
};

/// Whether the file's name says that it is a table, and not a sentence on each line.
bool hasTableSuffix(const Path& file);

/// For a look at any file: its lines, or else its text column, or else its wordiest column.
TextSource likelyTextSource(const Path& file);

/// One row of a source. Its text may have several lines.
struct SourceRow {
    std::int64_t line = 0;
    std::string_view text;
    std::string_view document;
};

/// Removes the first row from a batch.
SourceRow takeSourceRow(std::string_view& batch);

/// Reads a source of any size in batches. Throws InputError with the file and the line.
class SourceReader {
public:
    SourceReader(const TextSource& source, const Progress& progress);

    /// Packed rows, up to the first that brings them to `bytes` or `rows`; empty at the end.
    std::string nextBatch(std::size_t bytes, std::int64_t rows = INT64_MAX);

    /// These are about what has been read so far.
    std::int64_t rows() const { return m_rows; }
    std::int64_t blankRows() const { return m_table.blankRows(); }
    /// An estimate of what cleaning the rows and writing them out puts on the disk.
    std::uint64_t diskBytes() const { return m_diskBytes; }
    /// A warning for each sign that the file is not what it is read as.
    std::vector<std::string> doubts() const;

    const TableLayout& layout() const { return m_table.layout(); }
    std::size_t textColumn() const { return m_text; }
    std::optional<std::size_t> documentColumn() const { return m_document; }

private:
    TableReader m_table;
    std::size_t m_text;
    std::optional<std::size_t> m_document;
    std::int64_t m_rows = 0;
    std::int64_t m_rowsWithTabs = 0;
    std::int64_t m_swallowingLine = 0; ///< the first with a quote that may have run over rows
    std::size_t m_nameBytes;
    std::uint64_t m_diskBytes = 0;
};

} // namespace lathe

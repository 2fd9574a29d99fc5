#pragma once

#include "data/tables/table_reader.h"

namespace lathe {

/// A file that sentences come from, and how to read it.
struct TextSource {
    std::string name;
    Path path;
    TableHints hints;
    std::optional<ColumnRef> text;     ///< by default as textColumnOf() finds it
    std::optional<ColumnRef> document; ///< by default the column called doc_id, if there is one

    /// Whether the file's name, or that of the first file in a folder or archive, has a table's
    /// extension.
    bool isNamedAsTable() const;
    /// Sets `hints` to read plain lines, unless the file's name or an option says that it is a
    /// table.
    void settleFormat();
};

/// A TextSource for previewing any file: its lines, else its text column, else the column with the
/// most text. It takes the likeliest reading, so only the encoding can raise a question.
TextSource likelyTextSource(const Path& file, const TableHints& hints = {});

/// One row of a source. Its text may have several lines.
struct SourceRow {
    std::int64_t line = 0;
    std::string_view text;
    std::string_view document;
};

/// Removes and returns the first row of a batch from SourceReader::nextBatch().
SourceRow takeSourceRow(std::string_view& batch);

/// Reads a source of any size in batches. Throws InputError with the file and the line. With
/// `hints.keepsBlankLines`, a blank line or row of any format is a row without text.
class SourceReader {
public:
    SourceReader(const TextSource& source, const Progress& progress);

    /// Packs rows until the batch reaches `bytes` or `rows`. Empty at the end of the source.
    std::string nextBatch(std::size_t bytes, std::int64_t rows = INT64_MAX);

    /// The number of rows read so far. The counts and checks below also cover only those rows.
    std::int64_t rows() const { return m_rows; }
    std::int64_t blankRows() const { return m_table.blankRows(); }
    /// The estimated disk space needed to clean the rows and write them to a corpus.
    std::uint64_t diskBytes() const { return m_diskBytes; }
    /// Throws an InputError that asks for data.text if the detected text column is mostly empty, or
    /// for data.separator if plain lines look like a tab-separated table.
    void requireRightColumn() const;
    /// Throws InputError if most lines contain U+2581, since a corpus drops such lines.
    void requireMostLinesKept() const;

    const TableLayout& layout() const { return m_table.layout(); }
    std::size_t textColumn() const { return m_text; }
    std::optional<std::size_t> documentColumn() const { return m_document; }

private:
    bool nextRow(Record& row);

    TextSource m_source;
    TableReader m_table;
    std::size_t m_text;
    std::optional<std::size_t> m_document;
    std::int64_t m_rows = 0;
    std::int64_t m_rowsWithTabs = 0;
    std::int64_t m_emptyRows = 0;
    std::int64_t m_lines = 0;
    std::int64_t m_markedLines = 0; ///< lines that contain U+2581
    Record m_rowAhead;              ///< read already, but returned after the blank rows before it
    bool m_hasRowAhead = false;
    std::int64_t m_blankRowsGiven = 0;
    std::uint64_t m_diskBytes = 0;
};

} // namespace lathe

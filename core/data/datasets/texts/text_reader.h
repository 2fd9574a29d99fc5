#pragma once

#include "base/hash.h"
#include "data/datasets/classification/label_reader.h"

namespace lathe {

/// Which columns of a table hold a text and its label. What is empty is detected.
struct TextColumns {
    TableHints table;
    std::vector<ColumnRef> text;
    std::optional<ColumnRef> label;

    /// The table's hints, with the columns' names as those that mark a header.
    TableHints hints() const;
};

/// Fills in the text columns and, if `needsLabel`, the label column. Throws InputError with
/// choices where the file leaves doubt. Returns a note on what it chose, or nothing.
Message detectTextColumns(const Path& file, TextColumns& columns, bool needsLabel,
                          const Progress& progress);

/// A table's row as a model reads it.
struct TextRow {
    std::string text;
    std::int32_t label = 0; ///< an index into TextReader::labels()
    std::int64_t row = 0;
    std::int64_t line = 0;
};

/// Streams the texts of a table. One column is read as it is, and several as a recordText().
class TextReader {
public:
    /// `fields` names the columns in the text; by default they have their own names. Without
    /// `labels`, no labels are read.
    TextReader(const Path& file, const TextColumns& columns, std::vector<std::string> fields,
               const std::optional<LabelSource>& labels, const Progress& progress);
    TextReader(const TextReader&) = delete;
    TextReader& operator=(const TextReader&) = delete;

    /// Reads the next row; false at the end. Throws InputError with the file and line for a bad
    /// row, and at the end for a file without rows or without any text.
    bool next(TextRow& row);

    const TableLayout& layout() const { return m_table.layout(); }
    /// None for a single column.
    const std::vector<std::string>& fields() const { return m_fields; }
    const std::vector<LabelReader::Label>& labels() const { return m_labels.value().labels(); }
    std::int64_t rows() const { return m_rows; }
    std::vector<Message> warnings() const;
    /// The hash of all texts and labels, however the file was saved. Call it once, at the end.
    std::string hash() { return m_hasher.finish(); }

private:
    void finish();

    TableReader m_table;
    const Progress& m_progress;
    std::vector<std::size_t> m_columns;
    std::vector<std::string> m_fields;
    std::optional<LabelReader> m_labels;
    Hasher m_hasher;
    std::int64_t m_rows = 0;
    std::int64_t m_emptyRows = 0;
};

} // namespace lathe

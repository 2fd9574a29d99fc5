#pragma once

#include "data/datasets/classification/example_cells.h"
#include "data/datasets/classification/label_reader.h"

namespace lathe {

/// A file of examples, and how to read it.
struct ExampleFile {
    Path path;
    TableHints hints;
    std::vector<ColumnRef> ignored;
    std::optional<LabelSource> labels; ///< none for a file to score
};

/// Streams a table's rows as examples. It does not cut windows.
class ExampleReader {
public:
    /// Throws InputError when the file's columns differ from the schema's.
    ExampleReader(const ExampleFile& file, const ExampleSchema& schema);
    ExampleReader(const ExampleReader&) = delete;
    ExampleReader& operator=(const ExampleReader&) = delete;

    const TableLayout& layout() const { return m_table.layout(); }

    /// Reads up to `mostRows` examples; none at the end. Throws InputError, with the file and line,
    /// for a bad row, and at the end of the file for a column of mostly unknown values.
    ExampleSet read(std::size_t mostRows, const Progress& progress);

    /// The labels seen so far. LabelledExample::label is an index into them.
    const std::vector<LabelReader::Label>& labels() const { return m_labels.value().labels(); }
    /// For each group name seen so far, the id that LabelledExample::group holds.
    const std::unordered_map<std::string, std::int32_t>& groups() const { return m_groupIds; }
    /// The schema, with the number and date formats found in the rows read so far.
    ExampleSchema spelledSchema() const { return m_parser.spelledSchema(); }
    /// Warnings about the rows read so far.
    std::vector<Message> warnings() const;

private:
    void addRow(const Record& row, ExampleSet& set);
    std::int32_t groupOf(const std::string& cell);
    void requireIgnoredColumns() const;
    void requireKnownCategories() const;

    const ExampleSchema* m_schema;
    ExampleFile m_file;
    TableReader m_table;
    std::vector<std::optional<std::size_t>> m_places;
    CellParser m_parser;
    std::optional<LabelReader> m_labels;
    std::vector<std::string_view> m_cells;
    std::unordered_map<std::string, std::int32_t> m_groupIds;
};

inline constexpr std::size_t allRows = std::numeric_limits<std::size_t>::max();

/// The error for a name in data.ignore that is not among `columns`.
InputError noColumnToIgnore(const std::string& name, const Path& file,
                            const std::vector<std::string>& columns);

} // namespace lathe

#pragma once

#include "datasets/example_cells.h"

namespace lathe {

/// A file of examples, and how to read it.
struct ExampleFile {
    Path path;
    TableHints hints;
    std::vector<ColumnRef> ignored;
    bool labelled = false; ///< whether to read labels
    Path labelsFile;       ///< with one for each row; else they are in the schema's label column
};

/// Streams a table's rows as examples. It does not cut windows.
class ExampleReader {
public:
    /// Throws InputError when the file's columns differ from the schema's.
    ExampleReader(const ExampleFile& file, const ExampleSchema& schema);

    const TableLayout& layout() const { return m_table.layout(); }

    /// The next rows; none at the end. Throws InputError, with the file and line, for a bad row.
    ExampleSet read(std::size_t mostRows, const Progress& progress);

    /// A label, and where it first stood.
    struct Label {
        std::string name;
        std::string place;
    };
    /// What the examples' labels count in.
    const std::vector<Label>& labels() const { return m_labels; }
    /// By name, what the examples' groups count in.
    const std::unordered_map<std::string, std::int32_t>& groups() const { return m_groupIds; }
    /// About what has been read.
    std::vector<std::string> warnings() const;

private:
    void addRow(const Record& row, ExampleSet& set);
    std::int32_t labelOf(const Record& row);

    const ExampleSchema* m_schema;
    TableReader m_table;
    bool m_labelled;
    std::optional<TableReader> m_labelTable;
    std::vector<std::optional<std::size_t>> m_places;
    CellParser m_parser;
    std::vector<std::string_view> m_cells;
    std::vector<Label> m_labels;
    std::unordered_map<std::string, std::int32_t> m_labelIds;
    std::unordered_map<std::string, std::int32_t> m_groupIds;
    std::int64_t m_rows = 0;
};

inline constexpr std::size_t allRows = std::numeric_limits<std::size_t>::max();

} // namespace lathe

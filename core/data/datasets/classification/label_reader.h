#pragma once

#include "data/tables/table_reader.h"

#include <map>
#include <unordered_map>

namespace lathe {

/// Where the labels of a table are, and how to read them.
struct LabelSource {
    Path file;                    ///< one label per row; "" when the table has them
    std::string missing = "auto"; ///< data.missing_labels: "auto", "class" or "skip"
    std::map<std::int64_t, std::string> corrected; ///< labels to take instead, by row
};

/// Reads the label of each row of a table, as an id. Ids number the labels in order of appearance.
class LabelReader {
public:
    /// `column` is the table's column of labels, unless they have a file of their own. `table`
    /// must outlive the reader.
    LabelReader(const TableReader& table, std::optional<std::size_t> column,
                const LabelSource& source, const TableHints& hints);

    /// The label id of a row, or nothing if the row is skipped. Call it for every row, in order.
    std::optional<std::int32_t> labelOf(const Record& row);
    /// Call after the last row. Throws InputError if the label file has more rows, or if a label
    /// such as NA may mean "no label".
    void finish();

    /// A label, and the file and line where it first occurs.
    struct Label {
        std::string name;
        Message place;
    };
    const std::vector<Label>& labels() const { return m_labels; }
    std::vector<Message> warnings() const;

private:
    void readOwnRow(const Record& row);

    const TableReader* m_table;
    std::optional<TableReader> m_ownTable;
    Record m_ownRow;
    std::size_t m_column = 0;
    /// A key column that both files have: its index in the label file, and in the table.
    std::optional<std::pair<std::size_t, std::size_t>> m_sharedKey;
    std::string m_missing;
    std::map<std::int64_t, std::string> m_corrected;
    std::vector<Label> m_labels;
    std::unordered_map<std::string, std::int32_t> m_ids;
    std::int64_t m_rows = 0;
    std::int64_t m_skipped = 0;
};

} // namespace lathe

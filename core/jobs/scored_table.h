#pragma once

#include "base/progress.h"
#include "jobs/scored_column.h"
#include "system/scratch_file.h"

namespace lathe {

/// Which rows of a ScoredTable to show, and in what order.
struct RowSelection {
    std::string filter;           ///< as RowFilter reads it
    std::int64_t sortColumn = -1; ///< negative for the rows' own order
    bool isDescending = false;
};

/// The user's own columns, followed by `prediction` and `score`. The cells are on disk, so it may
/// have millions of rows.
class ScoredTable {
public:
    using Cells = std::span<const std::string_view>;

    /// An own column that has the name of another is renamed, such as to input_score. `marks`
    /// has the decimal mark of each.
    ScoredTable(const std::vector<std::string>& ownColumns, const std::vector<DecimalMark>& marks);

    /// `prediction` and `score` are empty for a row that has none.
    void add(std::span<const std::string> own, std::string_view prediction, std::string_view score);

    std::vector<std::string> columns() const;
    std::uint64_t size() const { return m_size; }
    std::vector<std::string> row(std::uint64_t index) const;
    /// The indices of those rows. Empty cells sort last, as does text among numbers.
    std::vector<std::uint64_t> select(const RowSelection& selection,
                                      const Progress& progress) const;
    /// Writes the rows that pass the filter, in their own order, and returns how many they are.
    std::uint64_t write(const Path& file, const std::string& filter,
                        const Progress& progress) const;

private:
    void forEachRow(const Message& stage, const Progress& progress,
                    const std::function<void(std::uint64_t, Cells)>& visit) const;
    std::string blockOf(std::uint64_t row) const;

    std::vector<ScoredColumn> m_columns;
    std::uint64_t m_size = 0;
    ScratchFile m_file;
    std::vector<std::uint64_t> m_blocks; ///< where each full block of rows is in m_file
    std::string m_lastBlock;
};

} // namespace lathe

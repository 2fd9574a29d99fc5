#pragma once

#include "data/tables/table_layout.h"

#include <span>
#include <unordered_map>

namespace lathe {

/// Recognises the titles and headers inside concatenated files, where each header may also order
/// the columns differently.
class RepeatedHeaders {
public:
    /// `sample` starts with the titles, if there are any.
    RepeatedHeaders(std::span<const Record> sample, const TableLayout& layout);

    /// Whether the record repeats a title or the header. A header sets the order for align().
    bool isRepeat(const Record& row);
    /// Puts the cells of a whole row in the order of the first header.
    void align(Record& row) const;

private:
    bool repeatsHeader(const Record& row);

    std::vector<std::vector<std::string>> m_titles;
    std::vector<std::string> m_names; ///< the first header's cells; empty without a header
    std::unordered_map<std::string, std::size_t> m_columns;
    /// The header could also be a row of data, so a repeat counts only after a byte order mark.
    bool m_needsMark = false;
    /// The column of each cell under the latest header; empty if the order is unchanged.
    std::vector<std::size_t> m_places;
};

} // namespace lathe

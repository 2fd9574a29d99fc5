#pragma once

#include "data/tables/table_reader.h"

namespace lathe {

/// Follows the column that has a number such as 1,234. The decimal mark is in doubt as long as the
/// column holds only numbers, and none that only one mark can read.
class DecimalDoubt {
public:
    explicit DecimalDoubt(const TableLayout& layout)
        : m_layout(layout), m_isOpen(!layout.doubtfulNumber.empty())
    {
    }

    void add(const Record& row);
    /// Throws InputError with both marks as choices, if no row has settled the doubt.
    void askIfOpen(const Path& file) const;

private:
    const TableLayout& m_layout;
    bool m_isOpen;
};

} // namespace lathe

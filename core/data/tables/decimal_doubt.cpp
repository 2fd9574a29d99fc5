#include "data/tables/decimal_doubt.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

namespace lathe {

void DecimalDoubt::add(const Record& row)
{
    const std::string& cell = row.cells[m_layout.doubtfulColumn];
    m_isOpen = m_isOpen && (isMissing(cell) || (parseCellNumber(cell, DecimalMark::Point) &&
                                                parseCellNumber(cell, DecimalMark::Comma)));
}

void DecimalDoubt::askIfOpen(const Path& file) const
{
    const bool comma = m_layout.decimal == DecimalMark::Comma;
    if (m_isOpen)
        throw InputError(msg("%1, column %2: %3 may have a decimal mark or a mark for thousands. "
                             "Set data.decimal.",
                             file, inQuotes(m_layout.columns[m_layout.doubtfulColumn]),
                             inQuotes(m_layout.doubtfulNumber)),
                         "data.decimal", {comma ? "comma" : "point", comma ? "point" : "comma"});
}

} // namespace lathe

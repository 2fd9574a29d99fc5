#include "jobs/scored_column.h"

#include "base/strings.h"
#include "data/datasets/column_names.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <cmath>

namespace lathe {

void ScoredColumn::add(std::string_view cell)
{
    if (cell.empty())
        return;
    if (m_typer.add(cell) || numberIn(cell))
        ++m_numbers;
    else if (!isMissing(cell))
        ++m_texts;
}

WrittenColumn ScoredColumn::written() const
{
    if (hintOfName(m_name) == NameHint::Key)
        return {m_name};
    return {m_name, m_typer.type(), m_typer.fixedDecimals()};
}

std::optional<double> ScoredColumn::numberIn(std::string_view cell) const
{
    constexpr std::size_t mostExactDigits = 15;
    if (cell.size() > mostExactDigits && cell.find_first_not_of("0123456789") == cell.npos)
        return std::nullopt;
    const std::optional<double> number = parseCellNumber(cell, m_mark);
    return number && !std::isnan(*number) ? number : std::nullopt;
}

std::string foldedCell(std::string_view text)
{
    return std::ranges::all_of(text, [](unsigned char each) { return each < 128; })
               ? lowered(text)
               : categoryKey(text);
}

} // namespace lathe

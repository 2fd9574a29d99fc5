#include "jobs/match/record_ids.h"

#include "base/strings.h"

namespace lathe {

void RecordIds::addTable(TextPool ids, Names names)
{
    m_ids.push_back(std::move(ids));
    m_names.push_back(std::move(names));
}

std::string_view RecordIds::operator[](RecordIndex record) const
{
    return record < leftCount() ? m_ids.front()[record] : m_ids.back()[record - leftCount()];
}

std::optional<RecordIndex> RecordIds::find(std::size_t side, std::string_view cell) const
{
    const TextPool& ids = side == 0 ? m_ids.front() : m_ids.back();
    const std::string_view id = trimmed(cell);
    auto found = ids.find(id);
    if (!found && id.starts_with('\'')) // as csvText() guards a formula
        found = ids.find(id.substr(1));
    // pandas writes whole numbers so in a column that has had a gap, which may be in either file.
    if (!found)
        found = id.ends_with(".0") ? ids.find(id.substr(0, id.size() - 2))
                                   : ids.find(std::string(id) + ".0");
    if (found && side == 1 && !isOneTable())
        *found += static_cast<RecordIndex>(leftCount());
    return found;
}

Message RecordIds::unknown(std::size_t side, std::string_view cell) const
{
    return msg("the id %1 is not in %2", inQuotes(trimmed(cell)), namesOf(side).title);
}

std::optional<std::size_t> detectIdColumn(const SavedTable& table)
{
    if (const auto named = table.reader().findColumn("id"))
        return named;
    const std::vector<SampledColumn> sampled = table.sampled();
    std::optional<std::size_t> found;
    int best = 0;
    for (std::size_t column = 0; column < sampled.size(); ++column) {
        const SampledColumn& own = sampled[column];
        const std::size_t distinct = table.columns()[column].cells.size();
        const bool isNamelessKey = column == 0 && own.name.empty() && sampled.size() > 1 &&
                                   own.kind != SampledColumn::Kind::Text &&
                                   distinct == table.size();
        // For want of a unique key, one that is all but unique is the id, and its repeats are a
        // fault.
        const int rank = distinct == table.size()           ? (own.isIndex ? 2 : 3)
                         : distinct * 10 > table.size() * 9 ? 1
                                                            : 0;
        if ((own.isKey() || isNamelessKey) && rank > best) {
            best = rank;
            found = column;
        }
    }
    return found;
}

TextPool idsOf(const SavedTable& table, std::optional<std::size_t> column)
{
    TextPool ids;
    for (std::size_t row = 0; row < table.size(); ++row) {
        if (!column) {
            ids.add(std::to_string(table.numberOf(row)));
            continue;
        }
        const SavedColumn& cells = table.columns()[*column];
        const std::string_view id = trimmed(cells[row]);
        if (id.empty())
            throw InputError(msg("%1: the id in column %2 is empty. Every record needs its own id.",
                                 table.placeOf(row), inQuotes(cells.name)));
        if (const std::uint32_t first = ids.add(id); first != row)
            throw InputError(
                msg("%1: the id %2 in column %3 is repeated from %4. Every record needs "
                    "its own id.",
                    table.placeOf(row), inQuotes(id), inQuotes(cells.name), table.placeOf(first)));
    }
    return ids;
}

} // namespace lathe

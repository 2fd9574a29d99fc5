#include "data/tables/table_reader.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "data/tables/expansion_limit.h"

namespace lathe {

TableReader::TableReader(const Path& path, const TableHints& hints, const Progress& progress)
    : m_path(path), m_rows(openRows(path, hints, progress)), m_rules(hints.rules)
{
    for (std::size_t i = 0; i < layout().columns.size(); ++i)
        m_columnsByKey.emplace(looseKey(layout().columns[i]), i);
}

bool TableReader::next(Record& row)
{
    if (!m_rows->next(row))
        return false;
    if (!row.fault.empty())
        throw InputError(msg("%1: %2.", placeOf(row), row.fault));
    row.row = rowCount();
    ++m_rowsRead;
    m_cellBytes += bytesOfCells(row.cells);
    if (m_rules == DataRules::Current && expandsTooFar(m_cellBytes, m_rows->storedBytes))
        throw tooManyCells(m_path);
    return true;
}

std::int64_t TableReader::rowCount() const
{
    return m_rowsRead + (m_rules == DataRules::Current ? m_rows->emptyRows : 0);
}

std::optional<std::size_t> TableReader::findColumn(std::string_view name) const
{
    const auto [first, last] = m_columnsByKey.equal_range(looseKey(name));
    for (const bool exact : {true, false}) {
        std::vector<std::size_t> found;
        for (auto each = first; each != last; ++each) {
            if (!exact || layout().columns[each->second] == name)
                found.push_back(each->second);
        }
        if (found.size() > 1)
            throw InputError(
                msg("%1 has several columns named %2. Rename one, or give its position.", m_path,
                    inQuotes(name)));
        if (found.size() == 1)
            return found[0];
    }
    return std::nullopt;
}

ColumnRef TableReader::referenceTo(std::size_t column) const
{
    const std::string& name = layout().columns[column];
    if (layout().header && !name.empty() && m_columnsByKey.count(looseKey(name)) == 1)
        return name;
    return static_cast<std::int64_t>(column);
}

std::size_t TableReader::column(const ColumnRef& reference) const
{
    const std::int64_t width = std::ssize(layout().columns);
    if (const auto* position = std::get_if<std::int64_t>(&reference)) {
        if (*position < -width || *position >= width)
            throw InputError(msg("%1 has no column %2: it has %3, counted from 0 (read as %4).",
                                 m_path, *position, countOf(width, "column"), layout().describe()));
        return static_cast<std::size_t>(*position < 0 ? width + *position : *position);
    }
    const auto& name = std::get<std::string>(reference);
    if (const auto found = findColumn(name))
        return *found;
    if (!layout().header)
        throw InputError(
            msg("%1 has no column %2 (read as %3).", m_path, inQuotes(name), layout().describe()));
    throw InputError(msg("%1 has no column %2 (read as %3). The nearest is %4.", m_path,
                         inQuotes(name), layout().describe(),
                         inQuotes(nearest(name, layout().columns))));
}

Message TableReader::placeOf(const Record& row) const
{
    const std::vector<Path>& parts = layout().parts;
    return placeInTable(parts.empty() ? m_path : parts[row.part], row.line, layout().isText());
}

void addKnownColumns(TableHints& hints, const std::vector<ColumnRef>& columns)
{
    for (const ColumnRef& column : columns) {
        if (const auto* name = std::get_if<std::string>(&column); name && !isNumber(*name))
            hints.knownColumns.push_back(*name);
    }
}

TablePreview previewTable(const Path& path, const TableHints& hints, std::size_t maxRows)
{
    const auto previewWith = [&](const TableHints& each) {
        TableReader reader(path, each);
        TablePreview preview{reader.layout()};
        for (Record row; preview.rows.size() < maxRows && reader.next(row);)
            preview.rows.push_back(row.cells);
        return preview;
    };
    TableHints likeliest = hints;
    likeliest.asks = false;
    try {
        return previewWith(likeliest);
    } catch (const InputError&) {
        return previewWith(hints); // throws again, with choices if there are any
    }
}

} // namespace lathe

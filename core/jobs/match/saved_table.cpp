#include "jobs/match/saved_table.h"

#include "base/hash.h"
#include "base/packing.h"
#include "base/strings.h"
#include "system/memory_limit.h"

namespace lathe {

SavedTable::SavedTable(const Path& file, const TableHints& hints, const Progress& progress)
    : m_reader(file, hints, progress), m_columns(m_reader.layout().columns.size())
{
    // Beside the cells themselves, matching keeps their 3-grams twice and the record's candidates.
    constexpr std::uint64_t bytesPerRecord = 600;
    constexpr std::uint64_t bytesPerCellByte = 3;
    constexpr std::uint64_t mostSampledBytes = 16'000'000;
    std::string bytes;
    for (std::size_t column = 0; column < m_columns.size(); ++column) {
        m_columns[column].name = m_reader.layout().columns[column];
        m_columns[column].decimal = m_reader.layout().decimal;
        packText(bytes, m_columns[column].name);
    }
    Hasher hasher;
    for (Record row; m_reader.next(row);) {
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            m_columns[column].add(row.cells[column]);
            m_cellBytes += row.cells[column].size() + 1;
            packText(bytes, row.cells[column]);
        }
        pack(bytes, row.row);
        hasher.add(bytes);
        bytes.clear();
        m_places.push_back(
            {row.line, static_cast<std::uint32_t>(row.part), static_cast<std::uint32_t>(row.row)});
        if (m_firstRows.size() < 1000 && m_cellBytes < mostSampledBytes / sizeof(std::string))
            m_firstRows.push_back(row);
        if (size() % 4096 == 0)
            progress.report({msg("Reading the data"), std::ssize(m_places)});
        requireMemoryFor(file, std::ssize(m_places),
                         size() * (bytesPerRecord + 4 * m_columns.size()) +
                             bytesPerCellByte * m_cellBytes);
    }
    m_hash = hasher.finish();
}

Message SavedTable::placeOf(std::size_t row) const
{
    return m_reader.placeOf({.line = m_places[row].line, .part = m_places[row].part});
}

std::vector<SampledColumn> SavedTable::sampled() const
{
    std::vector<const Record*> rows;
    rows.reserve(m_firstRows.size());
    for (const Record& row : m_firstRows)
        rows.push_back(&row);
    return sampleColumns(m_reader, rows);
}

} // namespace lathe

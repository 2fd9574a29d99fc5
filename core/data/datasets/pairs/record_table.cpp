#include "data/datasets/pairs/record_table.h"

#include "base/packing.h"
#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"
#include "data/datasets/trained_inputs.h"
#include "data/tables/cells/cells.h"
#include "system/memory_limit.h"

#include <algorithm>

namespace lathe {

std::uint64_t keyOfCells(const Record& row)
{
    constexpr std::size_t longestFlag = 9;
    std::uint64_t key = 0;
    for (const std::string& cell : row.cells) {
        const std::string_view value = trimmed(cell);
        if (value.size() > longestFlag || (!value.empty() && !parseFlag(value)))
            key += inputKey(value);
    }
    return key;
}

RecordCells::RecordCells(const TableReader& table, const std::vector<ColumnRef>& columns,
                         std::vector<std::string> fields)
    : m_fileName(table.path().filename()), m_fields(std::move(fields))
{
    for (const ColumnRef& column : columns) {
        m_suspects.push_back(m_cells.size());
        m_cells.push_back(table.column(column));
        m_names.push_back(table.layout().columns[m_cells.back()]);
        m_profiles.emplace_back(m_names.back(), table.layout().decimal);
    }
}

std::string RecordCells::textOf(const Record& row) const
{
    if (m_fields.empty())
        return row.cells[m_cells.at(0)];
    std::string text;
    for (std::size_t i = 0; i < m_fields.size(); ++i)
        appendField(text, m_fields[i], row.cells[m_cells.at(i)]);
    return text;
}

void RecordCells::profile(const Record& row)
{
    constexpr std::int64_t rowsBetweenReviews = 10'000;
    for (const std::size_t i : m_suspects)
        m_profiles[i].add(row.cells[m_cells[i]]);
    // Profiling text takes longer than all else, and text that varies can get no warning.
    if (++m_rows % rowsBetweenReviews == 0)
        std::erase_if(m_suspects,
                      [&](std::size_t i) { return !mayBeId(i) && !m_profiles[i].isConstant(); });
}

bool RecordCells::mayBeId(std::size_t column) const
{
    return m_profiles[column].kind() == ColumnProfile::Kind::Number ||
           parseSidedName(m_names[column]).field == "id";
}

std::vector<Message> RecordCells::warnings() const
{
    std::vector<Message> found;
    for (const std::size_t i : m_suspects) {
        if ((mayBeId(i) && m_profiles[i].isIdLike()) || m_profiles[i].isConstant())
            found.push_back(m_profiles[i].uselessColumnWarning(m_names[i], m_fileName));
    }
    return found;
}

RecordTable::RecordTable(const PairColumns& resolved, TableSide side, Labels labels,
                         const Progress& progress)
{
    TableReader table = openRecordTable(resolved, side);
    m_path = table.path();
    m_columns = RecordCells(table, side == TableSide::Left ? resolved.left : resolved.right,
                            resolved.fields);
    const std::size_t idCell = idColumnOf(table, resolved, side);
    const bool isLabelled = labels == Labels::Required;
    for (Record row; table.next(row);) {
        if (m_index.size() % 4096 == 0) {
            progress.report({msg("Reading %1", m_path.filename()), std::ssize(m_index)});
            requireMemoryFor(m_path, std::ssize(m_index), readingBytes + heldBytes());
        }
        if (isLabelled)
            m_columns.profile(row);
        add({std::string(trimmed(row.cells[idCell])),
             row.line,
             row.part,
             {m_columns.textOf(row), isLabelled ? keyOfCells(row) : 0}});
    }
    std::sort(m_index.begin(), m_index.end());
    requireUniqueIds(table);
}

void RecordTable::add(const Stored& stored)
{
    std::string bytes;
    pack(bytes, stored.line);
    pack(bytes, static_cast<std::uint32_t>(stored.part));
    pack(bytes, stored.record.sourceKey);
    packText(bytes, stored.id);
    bytes += stored.record.text;
    m_index.push_back({inputKey(stored.id), m_records.append(bytes)});
}

RecordTable::Stored RecordTable::at(const Entry& entry) const
{
    const std::string bytes = m_records.read(entry.offset);
    std::string_view rest = bytes;
    Stored stored{.line = unpack<std::int64_t>(rest), .part = unpack<std::uint32_t>(rest)};
    stored.record.sourceKey = unpack<std::uint64_t>(rest);
    stored.id = unpackText(rest);
    stored.record.text = rest;
    return stored;
}

void RecordTable::requireUniqueIds(const TableReader& table) const
{
    std::optional<std::pair<std::uint64_t, Stored>> earliest;
    for (std::size_t i = 1; i < m_index.size(); ++i) {
        const Entry& entry = m_index[i];
        if (entry.idHash != m_index[i - 1].idHash || (earliest && earliest->first < entry.offset))
            continue;
        if (Stored stored = at(entry); find(stored.id).value().text != stored.record.text)
            earliest = {entry.offset, std::move(stored)};
    }
    if (earliest)
        throw InputError(
            msg("%1: the id %2 already belongs to another record.",
                table.placeOf({.line = earliest->second.line, .part = earliest->second.part}),
                inQuotes(earliest->second.id)));
}

std::optional<RecordText> RecordTable::find(std::string_view id) const
{
    const std::uint64_t hash = inputKey(id);
    for (auto entry = std::lower_bound(m_index.begin(), m_index.end(), Entry{hash, 0});
         entry != m_index.end() && entry->idHash == hash; ++entry) {
        if (Stored stored = at(*entry); stored.id == id)
            return std::move(stored.record);
    }
    return std::nullopt;
}

std::shared_ptr<const RecordTable> RecordTables::open(const PairColumns& resolved, TableSide side,
                                                      Labels labels, const Progress& progress)
{
    const bool isLeft = side == TableSide::Left;
    std::shared_ptr<const RecordTable>& table =
        m_tables[{isLeft ? resolved.leftTable : resolved.rightTable, givenTableId(resolved, side),
                  isLeft ? resolved.left : resolved.right, resolved.fields, labels}];
    if (!table)
        table = blaming(keyOfTable(side), [&] {
            return std::make_shared<const RecordTable>(resolved, side, labels, progress);
        });
    return table;
}

} // namespace lathe

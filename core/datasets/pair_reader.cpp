#include "datasets/pair_reader.h"

#include "base/hash.h"
#include "base/strings.h"
#include "datasets/record_text.h"
#include "tables/cells.h"

#include <algorithm>

namespace lathe {
namespace {

std::vector<std::size_t> cellIndices(const TableReader& table,
                                     const std::vector<ColumnRef>& columns)
{
    std::vector<std::size_t> indices(columns.size());
    std::ranges::transform(columns, indices.begin(),
                           [&](const ColumnRef& column) { return table.column(column); });
    return indices;
}

std::vector<std::string> cellsAt(const Record& row, const std::vector<std::size_t>& indices)
{
    std::vector<std::string> values(indices.size());
    std::ranges::transform(indices, values.begin(), [&](std::size_t i) { return row.cells[i]; });
    return values;
}

TableReader openRecordTable(const Path& path, const std::string& key, const TableHints& hints)
{
    if (path.empty())
        throw InputError("data.left_table and data.right_table go together, and " + key +
                             " is missing. For pairs within one table, name it twice.",
                         key);
    return blaming(key, [&] { return TableReader(path, {.encoding = hints.encoding}); });
}

} // namespace

PairReader::PairReader(const Path& file, const PairColumns& columns, Labels labels)
    : m_pairs(file, columns.pairFileHints())
{
    if (columns.joinsTables()) {
        TableReader left = openRecordTable(columns.leftTable, "data.left_table", columns.table);
        TableReader right = openRecordTable(columns.rightTable, "data.right_table", columns.table);
        m_columns = resolveColumns(columns, labels, m_pairs, left, right);
        m_left = blaming("data.left_table",
                         [&] { return joinedSide(left, m_columns.left, *m_columns.leftId); });
        m_right = blaming("data.right_table",
                          [&] { return joinedSide(right, m_columns.right, *m_columns.rightId); });
    } else {
        m_columns = resolveColumns(columns, labels, m_pairs, m_pairs, m_pairs);
        m_left = directSide(m_columns.left);
        m_right = directSide(m_columns.right);
    }
    if (labels == Labels::Required)
        m_label = m_pairs.column(*m_columns.label);
}

PairReader::Side PairReader::directSide(const std::vector<ColumnRef>& columns) const
{
    Side side{cellIndices(m_pairs, columns)};
    side.startProfiles(m_pairs, side.cells);
    return side;
}

void PairReader::Side::startProfiles(const TableReader& source,
                                     const std::vector<std::size_t>& columns)
{
    for (const std::size_t column : columns) {
        names.push_back(source.layout().columns[column]);
        profiles.emplace_back(names.back(), source.layout().decimal);
    }
}

void PairReader::Side::profile(const Record& row, const std::vector<std::size_t>& columns)
{
    for (std::size_t i = 0; i < columns.size(); ++i)
        profiles[i].add(row.cells[columns[i]]);
}

std::vector<std::string> PairReader::columnWarnings() const
{
    std::vector<std::string> warnings;
    for (const Side* side : {&m_left, &m_right}) {
        const std::string file = (side->table.empty() ? m_pairs.path() : side->table).filename();
        for (std::size_t i = 0; i < side->profiles.size(); ++i) {
            const ColumnProfile& profile = side->profiles[i];
            // Text that differs in every row is what a record is made of.
            const bool isId =
                profile.isIdLike() && (profile.kind() == ColumnProfile::Kind::Number ||
                                       parseSidedName(side->names[i]).field == "id");
            if (isId || profile.isConstant())
                warnings.push_back(profile.uselessness(side->names[i], file));
        }
    }
    return warnings;
}

PairReader::Side PairReader::joinedSide(TableReader& table, const std::vector<ColumnRef>& columns,
                                        const ColumnRef& id) const
{
    Side side{{m_pairs.column(id)}, table.path()};
    const std::vector<std::size_t> cells = cellIndices(table, columns);
    const std::size_t idCell = table.column(*m_columns.tableId);
    side.startProfiles(table, cells);
    for (Record row; table.next(row);) {
        side.profile(row, cells);
        const std::string text = recordText(m_columns.fields, cellsAt(row, cells));
        const auto [stored, added] = side.records.emplace(trimmed(row.cells[idCell]), text);
        if (!added && stored->second != text)
            throw InputError(table.placeOf(row) + "the id " + inQuotes(stored->first) +
                             " already belongs to another record.");
    }
    return side;
}

std::string PairReader::textOf(const Side& side, const Record& row) const
{
    if (side.table.empty())
        return recordText(m_columns.fields, cellsAt(row, side.cells));
    const std::string id(trimmed(row.cells[side.cells[0]]));
    const auto found = side.records.find(id);
    if (found == side.records.end())
        throw InputError(m_pairs.placeOf(row) + "the id " + inQuotes(id) + " is not in " +
                         side.table.string() + ".");
    return found->second;
}

bool PairReader::next(TextPair& pair)
{
    Record row;
    if (!m_pairs.next(row))
        return false;
    const auto label = m_label ? parseFlag(row.cells[*m_label]) : false;
    if (!label)
        throw InputError(m_pairs.placeOf(row) + "the label " + inQuotes(row.cells[*m_label]) +
                         " in column " + inQuotes(layout().columns[*m_label]) +
                         " is not 1 or 0, yes or no, true or false.");
    pair = {textOf(m_left, row), textOf(m_right, row), *label, row.line};
    if (m_label && !m_columns.joinsTables()) {
        m_left.profile(row, m_left.cells);
        m_right.profile(row, m_right.cells);
    }
    return true;
}

PairFileSummary scanPairs(PairReader& reader, const Progress& progress,
                          const std::function<void(const TextPair&)>& visit)
{
    PairFileSummary summary{.layout = reader.layout()};
    Hasher hasher;
    for (TextPair pair; reader.next(pair); ++summary.rows) {
        if (summary.rows % 4096 == 0)
            progress.report({"Reading the data", summary.rows});

        summary.emptySides += trimmed(pair.left).empty() || trimmed(pair.right).empty() ? 1 : 0;
        hasher.addField(pair.left).addField(pair.right).add(pair.label ? "1" : "0");
        if (visit)
            visit(pair);
    }
    summary.hash = hasher.finish();
    return summary;
}

} // namespace lathe

#include "data/datasets/pairs/pair_reader.h"

#include "base/hash.h"
#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"
#include "data/datasets/trained_inputs.h"
#include "data/tables/cells/cells.h"
#include "system/memory_limit.h"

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

/// An order-independent hash of a row's cells. Flags are left out, so that it does not depend on
/// the label or on which column that is.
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

std::vector<Record> firstPairRows(TableReader& table)
{
    constexpr std::size_t mostRows = 1000;
    constexpr std::size_t mostBytes = 16'000'000;
    std::vector<Record> rows;
    std::size_t bytes = 0;
    for (Record row; rows.size() < mostRows && bytes < mostBytes && table.next(row);) {
        bytes += bytesOfRow(row);
        rows.push_back(row);
    }
    if (rows.empty())
        throw InputError(
            msg("%1 has no rows (read as %2).", table.path(), table.layout().describe()));
    return rows;
}

TableHints hintsKnowing(const PairColumns& columns, const PairColumns* trained)
{
    TableHints hints = columns.pairFileHints();
    if (trained != nullptr)
        std::ranges::move(trained->pairFileHints().knownColumns,
                          std::back_inserter(hints.knownColumns));
    return hints;
}

} // namespace

PairReader::PairReader(const Path& file, const PairColumns& columns, Labels labels,
                       const PairColumns* trained)
    : m_pairs(file, hintsKnowing(columns, trained)), m_ahead(firstPairRows(m_pairs)),
      m_columns(resolveColumns(columns, labels, trained, m_pairs, m_ahead, m_remarks))
{
    std::ranges::reverse(m_ahead);
    if (labels == Labels::Required)
        m_label = m_pairs.column(*m_columns.label);
    if (columns.joinsTables()) {
        m_left = blaming("data.left_table", [&] { return joinedSide(TableSide::Left); });
        m_right = blaming("data.right_table", [&] { return joinedSide(TableSide::Right); });
    } else {
        m_left = directSide(m_columns.left);
        m_right = directSide(m_columns.right);
    }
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

std::vector<Message> PairReader::columnWarnings() const
{
    std::vector<Message> warnings;
    for (const Side* side : {&m_left, &m_right}) {
        const std::string file = (side->table.empty() ? m_pairs.path() : side->table).filename();
        for (std::size_t i = 0; i < side->profiles.size(); ++i) {
            const ColumnProfile& profile = side->profiles[i];
            // Distinct text is normal in a record, so only numbers or a field called id count.
            const bool isId =
                profile.isIdLike() && (profile.kind() == ColumnProfile::Kind::Number ||
                                       parseSidedName(side->names[i]).field == "id");
            if (isId || profile.isConstant())
                warnings.push_back(profile.uselessColumnWarning(side->names[i], file));
        }
    }
    return warnings;
}

PairReader::Side PairReader::joinedSide(TableSide which)
{
    constexpr std::uint64_t bytesPerRecord = 192; // its node in the map, and spare capacity
    const bool isLeft = which == TableSide::Left;
    TableReader table = openRecordTable(m_columns, which);
    Side side{{m_pairs.column(isLeft ? *m_columns.leftId : *m_columns.rightId)}, table.path()};
    const std::vector<std::size_t> cells =
        cellIndices(table, isLeft ? m_columns.left : m_columns.right);
    const std::size_t idCell = idColumnOf(table, m_columns, which);
    side.startProfiles(table, cells);
    for (Record row; table.next(row);) {
        side.profile(row, cells);
        const std::string text = recordText(m_columns.fields, cellsAt(row, cells));
        const auto [stored, added] = side.records.emplace(
            trimmed(row.cells[idCell]), RecordText{text, m_label ? keyOfCells(row) : 0});
        if (!added && stored->second.text != text)
            throw InputError(msg("%1: the id %2 already belongs to another record.",
                                 table.placeOf(row), inQuotes(stored->first)));
        m_heldBytes += added ? bytesPerRecord + stored->first.size() + text.size() * 5 / 4 : 0;
        requireMemoryFor(table.path(), std::ssize(side.records), m_heldBytes);
    }
    return side;
}

PairReader::RecordText PairReader::recordOf(const Side& side, const Record& row) const
{
    if (side.table.empty())
        return {recordText(m_columns.fields, cellsAt(row, side.cells))};
    const std::string id(trimmed(row.cells[side.cells[0]]));
    auto found = side.records.find(id);
    if (found == side.records.end() && id.starts_with('\'')) // as csvText() guards a formula
        found = side.records.find(id.substr(1));
    if (found == side.records.end())
        throw InputError(
            msg("%1: the id %2 is not in %3.", m_pairs.placeOf(row), inQuotes(id), side.table));
    return found->second;
}

bool PairReader::next(TextPair& pair)
{
    Record row;
    if (!m_ahead.empty()) {
        row = std::move(m_ahead.back());
        m_ahead.pop_back();
    } else if (!m_pairs.next(row)) {
        return false;
    }
    const auto label = m_label ? parseFlag(row.cells[*m_label]) : false;
    if (!label)
        throw InputError(
            msg("%1: the label %2 in column %3 is not 1 or 0, yes or no, true or false.",
                m_pairs.placeOf(row), inQuotes(row.cells[*m_label]),
                inQuotes(layout().columns[*m_label])));
    RecordText left = recordOf(m_left, row);
    RecordText right = recordOf(m_right, row);
    pair = {std::move(left.text), std::move(right.text), *label, row.line, row.row};
    pair.sourceKey = left.sourceKey + right.sourceKey;
    if (m_label && !m_columns.joinsTables()) {
        pair.sourceKey = keyOfCells(row);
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
            progress.report({msg("Reading the data"), summary.rows});

        summary.emptySides += trimmed(pair.left).empty() || trimmed(pair.right).empty() ? 1 : 0;
        hasher.addField(pair.left).addField(pair.right).add(pair.label ? "1" : "0");
        if (pair.row != summary.rows) // predictions report the row number
            hasher.addField(std::to_string(pair.row));
        if (visit)
            visit(pair);
    }
    summary.hash = hasher.finish();
    return summary;
}

} // namespace lathe

#include "data/datasets/pairs/pair_reader.h"

#include "base/hash.h"
#include "base/strings.h"
#include "data/datasets/trained_inputs.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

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

std::uint64_t pairKey(const TextPair& pair)
{
    std::array keys{inputKey(pair.left), inputKey(pair.right)};
    std::ranges::sort(keys);
    return inputKey({reinterpret_cast<const char*>(keys.data()), sizeof keys});
}

PairReader::PairReader(const Path& file, const PairColumns& columns, Labels labels,
                       const PairColumns* trained, RecordTables* tables, const Progress& progress)
    : m_pairs(file, hintsKnowing(columns, trained)), m_ahead(firstPairRows(m_pairs)),
      m_columns(resolveColumns(columns, labels, trained, m_pairs, m_ahead, m_remarks))
{
    std::ranges::reverse(m_ahead);
    if (labels == Labels::Required)
        m_label = m_pairs.column(*m_columns.label);
    if (!columns.joinsTables()) {
        m_left.columns = RecordCells(m_pairs, m_columns.left, m_columns.fields);
        m_right.columns = RecordCells(m_pairs, m_columns.right, m_columns.fields);
        return;
    }
    m_left.idCell = m_pairs.column(m_columns.leftId.value());
    m_right.idCell = m_pairs.column(m_columns.rightId.value());
    RecordTables own;
    RecordTables& shared = tables != nullptr ? *tables : own;
    m_left.table = shared.open(m_columns, TableSide::Left, labels, progress);
    m_right.table = shared.open(m_columns, TableSide::Right, labels, progress);
}

std::uint64_t PairReader::heldBytes() const
{
    if (!m_left.table)
        return 0;
    return m_left.table->heldBytes() +
           (m_right.table == m_left.table ? 0 : m_right.table->heldBytes());
}

std::vector<Message> PairReader::columnWarnings() const
{
    std::vector<Message> warnings;
    for (const Side* side : {&m_left, &m_right})
        std::ranges::move((side->table ? side->table->columns() : side->columns).warnings(),
                          std::back_inserter(warnings));
    return warnings;
}

RecordText PairReader::recordOf(const Side& side, const Record& row) const
{
    if (!side.table)
        return {side.columns.textOf(row)};
    const std::string_view id = trimmed(row.cells[side.idCell]);
    std::optional<RecordText> found = side.table->find(id);
    if (!found && id.starts_with('\'')) // as csvText() guards a formula
        found = side.table->find(id.substr(1));
    if (!found)
        throw InputError(msg("%1: the id %2 is not in %3.", m_pairs.placeOf(row), inQuotes(id),
                             side.table->path()));
    return std::move(*found);
}

bool PairReader::next(TextPair& pair)
{
    Record& row = m_row;
    if (!m_ahead.empty()) {
        row = std::move(m_ahead.back());
        m_ahead.pop_back();
    } else if (!m_pairs.next(row)) {
        return false;
    }
    const auto corrected = m_corrected.find(row.row);
    const auto label = corrected != m_corrected.end() ? corrected->second
                       : m_label                      ? parseFlag(row.cells[*m_label])
                                                      : false;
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
        m_left.columns.profile(row);
        m_right.columns.profile(row);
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

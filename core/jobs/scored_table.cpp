#include "jobs/scored_table.h"

#include "base/packing.h"
#include "base/strings.h"
#include "jobs/row_filter.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

constexpr std::uint64_t rowsInABlock = 32;
constexpr std::size_t longestSortKey = 64;

template <typename Key>
std::vector<std::uint64_t> rowsByKey(std::vector<std::pair<Key, std::uint64_t>> keyed,
                                     bool isDescending)
{
    std::ranges::sort(keyed, [&](const auto& one, const auto& other) {
        return one.first == other.first ? one.second < other.second
                                        : (one.first < other.first) != isDescending;
    });
    std::vector<std::uint64_t> rows(keyed.size());
    std::ranges::transform(keyed, rows.begin(), &std::pair<Key, std::uint64_t>::second);
    return rows;
}

} // namespace

ScoredTable::ScoredTable(const std::vector<std::string>& ownColumns,
                         const std::vector<DecimalMark>& marks)
{
    std::set<std::string> taken{"prediction", "score"};
    for (std::string name : ownColumns) {
        while (!taken.insert(lowered(name)).second)
            name.insert(0, "input_");
        m_columns.emplace_back(name, marks.at(m_columns.size()));
    }
    m_columns.emplace_back("prediction");
    m_columns.emplace_back("score");
}

std::vector<std::string> ScoredTable::columns() const
{
    std::vector<std::string> names(m_columns.size());
    std::ranges::transform(m_columns, names.begin(), &ScoredColumn::name);
    return names;
}

void ScoredTable::add(std::span<const std::string> own, std::string_view prediction,
                      std::string_view score)
{
    const std::size_t count = m_columns.size() - 2;
    for (std::size_t i = 0; i < m_columns.size(); ++i) {
        const std::string_view cell = i > count        ? score
                                      : i == count     ? prediction
                                      : i < own.size() ? own[i]
                                                       : std::string_view();
        packText(m_lastBlock, cell);
        m_columns[i].add(cell);
    }
    if (++m_size % rowsInABlock == 0) {
        m_blocks.push_back(m_file.append(m_lastBlock));
        m_lastBlock.clear();
    }
}

std::string ScoredTable::blockOf(std::uint64_t row) const
{
    return row / rowsInABlock < m_blocks.size() ? m_file.read(m_blocks[row / rowsInABlock])
                                                : m_lastBlock;
}

std::vector<std::string> ScoredTable::row(std::uint64_t index) const
{
    const std::string block = blockOf(index);
    std::string_view rest = block;
    for (std::size_t skipped = 0; skipped < index % rowsInABlock * m_columns.size(); ++skipped)
        unpackText(rest);
    std::vector<std::string> cells(m_columns.size());
    for (std::string& cell : cells)
        cell = unpackText(rest);
    return cells;
}

void ScoredTable::forEachRow(const Message& stage, const Progress& progress,
                             const std::function<void(std::uint64_t, Cells)>& visit) const
{
    std::vector<std::string_view> cells(m_columns.size());
    for (std::uint64_t index = 0; index < m_size;) {
        if (index > 0 && index % (1024 * rowsInABlock) == 0)
            progress.report(
                {stage, static_cast<std::int64_t>(index), static_cast<std::int64_t>(m_size)});
        const std::string block = blockOf(index);
        for (std::string_view rest = block; !rest.empty(); ++index) {
            for (std::string_view& cell : cells)
                cell = unpackText(rest);
            visit(index, cells);
        }
    }
}

std::vector<std::uint64_t> ScoredTable::select(const RowSelection& selection,
                                               const Progress& progress) const
{
    const RowFilter filter(selection.filter, m_columns);
    const auto column = static_cast<std::size_t>(selection.sortColumn);
    std::vector<std::pair<double, std::uint64_t>> numbers;
    std::vector<std::pair<std::string, std::uint64_t>> texts;
    std::vector<std::uint64_t> unsorted;
    forEachRow(msg("Selecting rows"), progress, [&](std::uint64_t index, Cells cells) {
        if (!filter.passes(cells))
            return;
        const bool isSorted = column < cells.size() && !cells[column].empty();
        if (isSorted && !m_columns[column].isMostlyNumbers())
            texts.emplace_back(foldedCell(cells[column]).substr(0, longestSortKey), index);
        else if (const auto number =
                     isSorted ? m_columns[column].numberIn(cells[column]) : std::nullopt)
            numbers.emplace_back(*number, index);
        else
            unsorted.push_back(index);
    });
    std::vector<std::uint64_t> rows = texts.empty()
                                          ? rowsByKey(std::move(numbers), selection.isDescending)
                                          : rowsByKey(std::move(texts), selection.isDescending);
    rows.insert(rows.end(), unsorted.begin(), unsorted.end());
    return rows;
}

std::uint64_t ScoredTable::write(const Path& file, const std::string& filter,
                                 const Progress& progress) const
{
    std::vector<WrittenColumn> columns(m_columns.size());
    std::ranges::transform(m_columns, columns.begin(), &ScoredColumn::written);
    columns.back() = {"score", WrittenColumn::Type::Number};
    const std::uint64_t count = filter.empty() ? m_size : select({filter}, progress).size();
    const auto writer = TableWriter::open(file, columns, count);
    const RowFilter rowFilter(filter, m_columns);
    std::vector<std::string> withPoints(columns.size());
    std::vector<std::string_view> written;
    forEachRow(msg("Writing %1", file.filename()), progress, [&](std::uint64_t, Cells cells) {
        if (!rowFilter.passes(cells))
            return;
        written.assign(cells.begin(), cells.end());
        for (std::size_t i = 0; i < columns.size(); ++i) {
            if (columns[i].type == WrittenColumn::Type::Number &&
                m_columns[i].mark() == DecimalMark::Comma)
                written[i] = withPoints[i] = replaced(cells[i], ",", ".");
        }
        writer->add(written);
    });
    writer->commit();
    return count;
}

} // namespace lathe

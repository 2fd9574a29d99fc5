#include "jobs/scored_table.h"

#include "base/numbers.h"
#include "base/packing.h"
#include "base/strings.h"
#include "data/datasets/column_names.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <iomanip>
#include <set>
#include <sstream>

namespace lathe {
namespace {

constexpr std::uint64_t rowsInABlock = 32;
constexpr std::size_t longestSortKey = 64;

std::string foldedCell(std::string_view text)
{
    return std::ranges::all_of(text, [](unsigned char each) { return each < 128; })
               ? lowered(text)
               : categoryKey(text);
}

/// One term of RowSelection::filter.
class RowTerm {
public:
    RowTerm(const std::string& text, const std::vector<std::string>& columns)
        : m_value(foldedCell(text))
    {
        const std::size_t start = text.find_first_of("<>=!:");
        const auto column = std::ranges::find(columns, columnKey(text.substr(0, start)), columnKey);
        if (start == text.npos || column == columns.end())
            return;
        m_column = column - columns.begin();
        m_relation = text.substr(start, text[start] != ':' && text[start + 1] == '=' ? 2 : 1);
        m_value = foldedCell(text.substr(start + m_relation.size()));
        m_number = parseNumber(m_value);
    }

    bool holdsFor(ScoredTable::Cells cells) const
    {
        const auto contains = [&](std::string_view cell) {
            return foldedCell(cell).find(m_value) != std::string::npos;
        };
        if (m_relation.empty())
            return std::ranges::any_of(cells, contains);
        const std::string_view cell = cells[m_column];
        if (m_relation == ":")
            return contains(cell);
        if (m_relation[0] == '=' || m_relation[0] == '!')
            return (foldedCell(cell) == m_value) == (m_relation[0] == '=');
        const auto number = m_number ? parseNumber(cell) : std::nullopt;
        if (cell.empty() || (m_number && !number))
            return false;
        const std::partial_ordering order =
            m_number && number ? *number <=> *m_number : foldedCell(cell) <=> m_value;
        return std::is_eq(order) ? m_relation.size() == 2
                                 : (m_relation[0] == '<' ? std::is_lt(order) : std::is_gt(order));
    }

private:
    std::string m_value;
    std::size_t m_column = 0;
    std::string m_relation; ///< "" for a word
    std::optional<double> m_number;
};

std::function<bool(ScoredTable::Cells)> rowFilterOf(const std::string& filter,
                                                    const std::vector<std::string>& columns)
{
    std::vector<RowTerm> terms;
    std::istringstream words(filter);
    for (std::string word; words >> std::quoted(word);)
        terms.emplace_back(word, columns);
    return [terms](ScoredTable::Cells cells) {
        return std::ranges::all_of(terms,
                                   [&](const RowTerm& term) { return term.holdsFor(cells); });
    };
}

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

ScoredTable::ScoredTable(const std::vector<std::string>& ownColumns)
    : m_types(ownColumns.size() + 2)
{
    std::set<std::string> taken{"prediction", "score"};
    for (std::string name : ownColumns) {
        while (!taken.insert(lowered(name)).second)
            name.insert(0, "input_");
        m_columns.push_back(name);
    }
    m_columns.insert(m_columns.end(), {"prediction", "score"});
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
        m_types[i].add(cell);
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
    const auto passes = rowFilterOf(selection.filter, m_columns);
    const auto column = static_cast<std::size_t>(selection.sortColumn);
    std::vector<std::pair<double, std::uint64_t>> numbers;
    std::vector<std::pair<std::string, std::uint64_t>> texts;
    std::vector<std::uint64_t> unsorted;
    forEachRow(msg("Selecting rows"), progress, [&](std::uint64_t index, Cells cells) {
        if (!passes(cells))
            return;
        if (column >= cells.size() || cells[column].empty())
            unsorted.push_back(index);
        else if (m_types[column].type() == WrittenColumn::Type::Text)
            texts.emplace_back(foldedCell(cells[column]).substr(0, longestSortKey), index);
        else
            numbers.emplace_back(parseNumber(cells[column]).value(), index);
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
    std::vector<WrittenColumn> columns;
    for (const std::string& name : m_columns)
        columns.push_back({name, hintOfName(name) == NameHint::Key
                                     ? WrittenColumn::Type::Text
                                     : m_types[columns.size()].type()});
    columns.back().type = WrittenColumn::Type::Number;
    const std::uint64_t count = filter.empty() ? m_size : select({filter}, progress).size();
    const auto writer = TableWriter::open(file, columns, count);
    const auto passes = rowFilterOf(filter, m_columns);
    forEachRow(msg("Writing %1", file.filename()), progress, [&](std::uint64_t, Cells cells) {
        if (passes(cells))
            writer->add(cells);
    });
    writer->commit();
    return count;
}

} // namespace lathe

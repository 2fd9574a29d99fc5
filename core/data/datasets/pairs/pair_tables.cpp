#include "data/datasets/pairs/pair_tables.h"

#include "base/error.h"
#include "base/strings.h"
#include "data/datasets/pairs/pair_names.h"
#include "data/datasets/pairs/pair_partners.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

std::string keyOfTableId(TableSide side)
{
    return keyOfTable(side) + "_id";
}

/// Finds the columns of a record table in which the pair file's ids occur.
class IdFinder {
public:
    IdFinder(const PairColumns& columns, TableSide side, const SampledColumns& candidates)
        : m_side(side), m_table(openRecordTable(columns, side)), m_candidates(candidates)
    {
        if (givenTableId(columns, side))
            m_given = idColumnOf(m_table, columns, side);
    }

    const Path& path() const { return m_table.path(); }

    bool holds(const SampledColumn& ids) { return !holders(ids).empty(); }

    /// Whether the pair file's column `ids` is named after this table's file, or like one of its
    /// columns.
    bool isNamedBy(const SampledColumn& ids) const
    {
        const std::vector<std::string> stem = wordsOfColumn(path().stem().string());
        const std::vector<std::string> words = wordsOfColumn(ids.name);
        const bool sharesAWord = std::ranges::any_of(words, [&](const std::string& word) {
            return word.size() > 2 && std::ranges::any_of(stem, [&](const std::string& each) {
                       return each.starts_with(word);
                   });
        });
        return sharesAWord || (!ids.name.empty() && m_table.findColumn(ids.name));
    }

    /// The columns that can be the table's id column: just one when that is certain.
    std::vector<ColumnRef> idColumns(const SampledColumn& ids)
    {
        if (m_given)
            return {m_table.referenceTo(*m_given)};
        for (const std::string& name : {ids.name, parseSidedName(ids.name).field}) {
            if (const auto named = name.empty() ? std::nullopt : m_table.findColumn(name))
                return {m_table.referenceTo(*named)};
        }
        const std::vector<std::size_t> found = holders(ids);
        const auto usual = m_table.findColumn("id");
        // If no column has the ids, pick one anyway: reading will report the first missing id.
        if (found.empty() || (usual && std::ranges::count(found, *usual) > 0))
            return {m_table.referenceTo(usual.value_or(0))};
        std::vector<ColumnRef> references(found.size());
        std::ranges::transform(found, references.begin(),
                               [&](std::size_t column) { return m_table.referenceTo(column); });
        return references;
    }

private:
    /// The table's columns that contain at least 90% of the ids, each about once.
    std::vector<std::size_t> holders(const SampledColumn& ids)
    {
        if (!std::exchange(m_scanned, true))
            blaming(keyOfTable(m_side), [&] { scan(); });
        const std::set<std::string_view> wanted(ids.cells.begin(), ids.cells.end());
        std::map<std::size_t, std::pair<std::size_t, std::size_t>> idsAndRows;
        for (const std::string_view id : wanted) {
            for (const auto& [column, rows] : m_rowsById.at(id)) {
                ++idsAndRows[column].first;
                idsAndRows[column].second += rows;
            }
        }
        std::vector<std::size_t> found;
        for (const auto& [column, counts] : idsAndRows) {
            if (counts.first * 10 >= wanted.size() * 9 && counts.second * 2 < counts.first * 3 &&
                m_given.value_or(column) == column)
                found.push_back(column);
        }
        return found;
    }

    void scan()
    {
        for (const SampledColumn* column : m_candidates) {
            for (const std::string_view id : column->cells)
                m_rowsById[id];
        }
        for (Record row; m_table.next(row);) {
            for (std::size_t column = 0; column < row.cells.size(); ++column) {
                if (const auto id = m_rowsById.find(trimmed(row.cells[column]));
                    id != m_rowsById.end())
                    ++id->second[column];
            }
        }
    }

    TableSide m_side;
    TableReader m_table;
    const SampledColumns& m_candidates;
    std::optional<std::size_t> m_given;
    bool m_scanned = false;
    /// For each id of the candidates, how many rows have it in each column.
    std::map<std::string_view, std::map<std::size_t, std::size_t>> m_rowsById;
};

/// Every two columns that could hold the left and the right ids, by where their values are found.
std::vector<Partners> idsByValues(SampledColumns candidates, IdFinder& left, IdFinder& right)
{
    std::erase_if(candidates, [](const SampledColumn* column) {
        return column->isIndex || std::ranges::count(wordsOfColumn(column->name), "pair") > 0;
    });
    constexpr std::size_t mostCandidates = 64;
    candidates.resize(std::min(candidates.size(), mostCandidates));
    std::vector<Partners> ways;
    for (const SampledColumn* one : candidates) {
        for (const SampledColumn* other : left.holds(*one) ? candidates : SampledColumns()) {
            // Within one table it does not matter which id comes first.
            if (one != other && (one < other || left.path() != right.path()) && right.holds(*other))
                ways.push_back({one, other});
        }
    }
    if (ways.empty() && candidates.size() == 2)
        return {{candidates[0], candidates[1]}}; // reading will report the first missing id
    std::vector<Partners> named;
    std::ranges::copy_if(ways, std::back_inserter(named), [&](const Partners& way) {
        return (left.isNamedBy(*way.left) && !right.isNamedBy(*way.left)) ||
               (right.isNamedBy(*way.right) && !left.isNamedBy(*way.right));
    });
    return named.size() == 1 ? named : ways;
}

/// The id columns that their names alone identify, such as ltable_id and rtable_id.
std::vector<Partners> idsByNames(const SampledColumns& candidates)
{
    const std::vector<Partners> all = pairWithinFile(candidates).all();
    const auto plain = std::ranges::find(all, "id", &Partners::field);
    if (plain != all.end())
        return {*plain};
    return all.size() == 1 && (all[0].areKeys() || candidates.size() == 2)
               ? all
               : std::vector<Partners>();
}

Partners chooseIds(const PairColumns& given, const TableReader& pairs,
                   const SampledColumns& candidates, IdFinder& left, IdFinder& right)
{
    const auto find = [&](const std::optional<ColumnRef>& id, const char* key) {
        if (!id)
            return static_cast<const SampledColumn*>(nullptr);
        const ColumnRef wanted = pairs.referenceTo(blaming(key, [&] { return pairs.column(*id); }));
        const auto found = std::ranges::find(candidates, wanted, &SampledColumn::ref);
        if (found == candidates.end())
            throw InputError(msg("The label column of %1 is also an id column. Set data.label to "
                                 "the right column.",
                                 pairs.path()),
                             "data.label");
        return *found;
    };
    Partners known{find(given.leftId, "data.left_id"), find(given.rightId, "data.right_id")};
    if (known.left != nullptr && known.right != nullptr)
        return known;
    const auto fitting = [&](std::vector<Partners> ways) {
        for (Partners& way : ways) {
            if (left.path() == right.path() && (way.right == known.left || way.left == known.right))
                std::swap(way.left, way.right);
        }
        std::erase_if(ways, [&](const Partners& way) {
            return (known.left != nullptr && way.left != known.left) ||
                   (known.right != nullptr && way.right != known.right);
        });
        return ways;
    };
    std::vector<Partners> ways = fitting(idsByNames(candidates));
    if (ways.empty() && candidates.size() == 2 && known.left != known.right)
        ways = fitting({{candidates[0], candidates[1]}, {candidates[1], candidates[0]}});
    else if (ways.empty())
        ways = fitting(idsByValues(candidates, left, right));
    if (ways.size() == 1 || (!ways.empty() && candidates.size() == 2 && known.left != known.right))
        return ways[0];

    const bool asksRight = !ways.empty() && std::ranges::count(ways, ways[0].left,
                                                               &Partners::left) == std::ssize(ways);
    std::vector<std::string> choices;
    for (const Partners& way : ways)
        offerChoice(choices, choiceOfColumn((asksRight ? way.right : way.left)->ref));
    const std::string key = asksRight ? "data.right_id" : "data.left_id";
    throw InputError(msg("Cannot tell which column of %1 holds the ids of %2. Set %3.",
                         pairs.path(), (asksRight ? right : left).path(), key),
                     key, choices);
}

ColumnRef onlyIdColumn(const std::vector<ColumnRef>& found, const IdFinder& table,
                       const std::string& key)
{
    if (found.size() == 1)
        return found[0];
    std::vector<std::string> choices;
    for (const ColumnRef& column : found)
        offerChoice(choices, choiceOfColumn(column));
    throw InputError(
        msg("Several columns of %1 have the ids of the pairs. Set %2 to its id column.",
            table.path(), key),
        key, choices);
}

/// Takes the id columns that training used, where the job names none and the files have them.
void adoptTrainedIds(PairColumns& columns, const PairColumns& trained, const TableReader& pairs)
{
    const auto has = [](const TableReader& table, const std::optional<ColumnRef>& column) {
        const auto* name = column ? std::get_if<std::string>(&*column) : nullptr;
        return name != nullptr && table.findColumn(*name);
    };
    if (columns.leftId || columns.rightId || !has(pairs, trained.leftId) ||
        !has(pairs, trained.rightId))
        return;
    columns.leftId = trained.leftId;
    columns.rightId = trained.rightId;
    for (const TableSide side : {TableSide::Left, TableSide::Right}) {
        if (!givenTableId(columns, side) &&
            has(openRecordTable(columns, side), givenTableId(trained, side)))
            (side == TableSide::Left ? columns.leftTableId : columns.rightTableId) =
                givenTableId(trained, side);
    }
}

} // namespace

std::string keyOfTable(TableSide side)
{
    return side == TableSide::Left ? "data.left_table" : "data.right_table";
}

const std::optional<ColumnRef>& givenTableId(const PairColumns& columns, TableSide side)
{
    const auto& own = side == TableSide::Left ? columns.leftTableId : columns.rightTableId;
    return own ? own : columns.tableId;
}

TableReader openRecordTable(const PairColumns& columns, TableSide side)
{
    const Path& path = side == TableSide::Left ? columns.leftTable : columns.rightTable;
    const std::string key = keyOfTable(side);
    if (path.empty())
        throw InputError(msg("data.left_table and data.right_table go together, and %1 is missing. "
                             "For pairs within one table, name it twice.",
                             key),
                         key);
    TableHints hints = columns.table.forOtherTable();
    addKnownColumns(hints, side == TableSide::Left ? columns.left : columns.right);
    if (const auto& id = givenTableId(columns, side))
        addKnownColumns(hints, {*id});
    return blaming(key, [&] { return TableReader(path, hints); });
}

std::size_t idColumnOf(const TableReader& table, const PairColumns& columns, TableSide side)
{
    const std::optional<ColumnRef>& id = givenTableId(columns, side);
    return blaming(id == columns.tableId ? "data.table_id" : keyOfTableId(side),
                   [&] { return table.column(id.value()); });
}

void resolveIds(PairColumns& columns, const TableReader& pairs, const SampledColumns& candidates,
                const PairColumns* trained)
{
    if (trained != nullptr)
        adoptTrainedIds(columns, *trained, pairs);
    const bool hasTableIds =
        givenTableId(columns, TableSide::Left) && givenTableId(columns, TableSide::Right);
    if (columns.leftId && columns.rightId && hasTableIds)
        return;
    IdFinder left(columns, TableSide::Left, candidates);
    IdFinder right(columns, TableSide::Right, candidates);
    const Partners ids = chooseIds(columns, pairs, candidates, left, right);
    columns.leftId = ids.left->ref;
    columns.rightId = ids.right->ref;
    if (hasTableIds)
        return;
    const std::vector<ColumnRef> lefts = left.idColumns(*ids.left);
    const std::vector<ColumnRef> rights = right.idColumns(*ids.right);
    if (lefts == rights) {
        columns.tableId = onlyIdColumn(lefts, left, "data.table_id");
        return;
    }
    columns.leftTableId = onlyIdColumn(lefts, left, keyOfTableId(TableSide::Left));
    columns.rightTableId = onlyIdColumn(rights, right, keyOfTableId(TableSide::Right));
}

SampledTable::SampledTable(const PairColumns& resolved, TableSide side,
                           std::span<const std::string_view> ids)
    : table(openRecordTable(resolved, side))
{
    const std::size_t idColumn = idColumnOf(table, resolved, side);
    constexpr std::size_t mostBytes = 16'000'000;
    const std::set<std::string_view> wanted(ids.begin(), ids.end());
    blaming(keyOfTable(side), [&] {
        std::size_t bytes = 0;
        for (Record row; records.size() < wanted.size() && bytes < mostBytes && table.next(row);) {
            if (const auto id = wanted.find(trimmed(row.cells[idColumn])); id != wanted.end()) {
                bytes += bytesOfRow(row);
                records.emplace(*id, row);
            }
        }
    });
    std::vector<const Record*> rows(ids.size());
    std::ranges::transform(ids, rows.begin(), [&](std::string_view id) {
        const auto found = records.find(id);
        return found == records.end() ? nullptr : &found->second;
    });
    columns = sampleColumns(table, rows);
    columns[idColumn].isIndex = true;
}

} // namespace lathe

#include "jobs/match/id_list_columns.h"

#include "base/strings.h"
#include "data/datasets/pairs/pair_names.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"

namespace lathe {
namespace {

std::size_t knownIds(const SavedColumn& column, const RecordIds& ids, std::size_t side)
{
    std::size_t known = 0;
    for (std::size_t cell = 0; cell < column.cells.size(); ++cell)
        known += ids.find(side, column.cells[cell]) ? 1 : 0;
    return known;
}

std::vector<const SavedColumn*> columnsBesideIndex(const SavedTable& table)
{
    std::vector<const SavedColumn*> columns;
    for (std::size_t column = 0; column < table.columns().size(); ++column) {
        if (!table.reader().layout().isIndex(column))
            columns.push_back(&table.columns()[column]);
    }
    if (columns.size() < 2)
        throw InputError(msg("%1 has only one column (read as %2), but each row needs two ids.",
                             table.reader().path(), table.reader().layout().describe()));
    return columns;
}

/// Whether the column is named after that table's file or its id column, and not the other's.
bool isNamedAfter(const SavedColumn& column, const RecordIds& ids, std::size_t side)
{
    const auto isWordOf = [&](const std::string& word, std::size_t table) {
        const std::vector<std::string> words =
            wordsOfColumn(ids.namesOf(table).file + " " + ids.namesOf(table).idColumn);
        return std::ranges::any_of(words,
                                   [&](const std::string& own) { return own.starts_with(word); });
    };
    return std::ranges::any_of(wordsOfColumn(column.name), [&](const std::string& word) {
        return word.size() > 2 && isWordOf(word, side) && !isWordOf(word, 1 - side);
    });
}

/// Numbered ids fit both tables, but for the largest ones, so one unknown id proves no swap.
bool hasRightIdsFirst(const std::array<const SavedColumn*, 2>& columns, const RecordIds& ids)
{
    const auto known = [&](std::size_t left) {
        return knownIds(*columns[left], ids, 0) + knownIds(*columns[1 - left], ids, 1);
    };
    const auto isNamed = [&](std::size_t left) {
        return isNamedAfter(*columns[left], ids, 0) || isNamedAfter(*columns[1 - left], ids, 1);
    };
    if (isNamed(0) != isNamed(1) && known(0) == known(1))
        return isNamed(1);
    const std::size_t all = columns[0]->cells.size() + columns[1]->cells.size();
    return known(1) > known(0) && (isNamed(1) || (known(1) == all && known(0) * 10 < all * 9));
}

bool holdsAnswers(const SavedColumn* column)
{
    bool hasAnswer = false;
    for (std::size_t cell = 0; cell < column->cells.size(); ++cell) {
        const bool isAnswer = parseFlag(trimmed(column->cells[cell])).has_value();
        if (!isAnswer && !isMissing(column->cells[cell]))
            return false;
        hasAnswer = hasAnswer || isAnswer;
    }
    return hasAnswer;
}

const SavedColumn* columnWithWord(const std::vector<const SavedColumn*>& columns, const char* word)
{
    const auto found = std::ranges::find_if(columns, [&](const SavedColumn* column) {
        return std::ranges::count(wordsOfColumn(column->name), word) > 0 &&
               parseSidedName(column->name).side == SidedName::Side::None;
    });
    return found == columns.end() ? nullptr : *found;
}

} // namespace

SavedTable readIdList(const Path& file, TableHints hints, const RecordIds& ids,
                      const Progress& progress)
{
    const TablePreview preview = previewTable(file, hints, 1);
    const TableLayout& layout = preview.layout;
    const bool mayLackHeader =
        layout.format == TableFormat::Delimited || layout.format == TableFormat::Workbook;
    if (mayLackHeader && layout.indexColumns.empty() && (layout.header || !preview.rows.empty())) {
        const std::vector<std::string>& first =
            layout.header ? layout.columns : preview.rows.front();
        const bool isNumbered = joined(first, ",") == "0,1" || joined(first, ",") == "0,1,2";
        if (isNumbered && first.size() == 2 && ids.find(0, "0") && ids.find(1, "1"))
            throw InputError(msg(
                "The first row of %1 is 0,1, which may be two ids or the header that pandas writes "
                "for columns without names. Start the file with the names left_id,right_id.",
                file));
        const bool isData = !isNumbered && std::ranges::any_of(first, [&](const std::string& cell) {
            return ids.find(0, cell) || ids.find(1, cell) || isNumber(trimmed(cell));
        });
        hints.header = isData ? "no" : "yes";
    }
    return {file, hints, progress};
}

PairListColumns pairListColumns(const SavedTable& table, const RecordIds& ids, ListUse use)
{
    std::vector<const SavedColumn*> rest = columnsBesideIndex(table);
    const auto take = [&](const auto& isIt) {
        const auto found =
            std::ranges::find_if(rest, [&](const SavedColumn* each) { return isIt(*each); });
        const SavedColumn* column = found == rest.end() ? nullptr : *found;
        std::erase(rest, column);
        return column;
    };
    PairListColumns columns;
    if (rest.size() > 2)
        columns.label =
            take([](const SavedColumn& each) { return columnKey(each.name) == "label"; });
    if (rest.size() > 2 && columns.label == nullptr)
        columns.label = take([](const SavedColumn& each) {
            return isMatchLabelName(each.name) && holdsAnswers(&each);
        });
    for (const std::size_t side : {0, 1})
        columns.ids[side] = take([&](const SavedColumn& each) {
            const SidedName parsed = parseSidedName(each.name);
            return parsed.field == "id" &&
                   parsed.side == (side == 0 ? SidedName::Side::Left : SidedName::Side::Right);
        });
    for (const SavedColumn*& column : columns.ids) {
        if (column == nullptr)
            column = take([](const SavedColumn&) { return true; });
    }
    if (use == ListUse::Truth || std::ranges::any_of(rest, holdsAnswers))
        std::erase_if(rest, std::not_fn(holdsAnswers));
    if (columns.label == nullptr && rest.size() == 1)
        columns.label = rest.front();
    if (columns.label == nullptr && !rest.empty())
        throw InputError(
            msg("Cannot tell which column of %1 says whether a pair matches. Call it label.",
                table.reader().path()));
    columns.isSwapped = hasRightIdsFirst(columns.ids, ids);
    if (columns.isSwapped)
        std::swap(columns.ids[0], columns.ids[1]);
    return columns;
}

std::optional<ClusterColumns> clusterColumns(const SavedTable& table, const RecordIds& ids)
{
    std::vector<const SavedColumn*> columns = columnsBesideIndex(table);
    const std::string ownId = columnKey(ids.namesOf(0).idColumn);
    const auto namedId = std::ranges::find_if(columns, [&](const SavedColumn* column) {
        return columnKey(column->name) == (ownId.empty() ? "id" : ownId);
    });
    for (const char* word : {"cluster", "entity", "group"}) {
        const SavedColumn* named = columnWithWord(columns, word);
        if (named != nullptr && namedId == columns.end())
            return ClusterColumns{columns[columns[0] == named ? 1 : 0], named};
        if (named != nullptr && named != *namedId)
            return ClusterColumns{*namedId, named};
    }
    // Clusters may be numbered as records are. A list of pairs repeats first ids or leaves some
    // out, and one of each record's original has blanks.
    const SavedColumn& second = *columns[1];
    const bool hasBlanks = second.cells.find("").has_value();
    const bool holdsIds = knownIds(second, ids, 1) * 10 >= (second.cells.size() - hasBlanks) * 8;
    if (columns.size() == 2 && columns[0]->cells.size() == table.size() &&
        parseSidedName(second.name).field != "id" &&
        (!holdsIds || (table.size() == ids.size() && !hasBlanks)))
        return ClusterColumns{columns[0], &second};
    return std::nullopt;
}

} // namespace lathe

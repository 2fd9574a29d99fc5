#include "data/tables/detection/text_columns.h"

#include "base/strings.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

bool isAsciiWord(std::string_view cell)
{
    return std::ranges::all_of(cell, [](char byte) { return byte > ' ' && byte < 0x7F; });
}

/// Counts over the filled cells of one column.
struct CellTally {
    std::size_t filled = 0;
    std::size_t values = 0;
    std::size_t codes = 0;
    std::size_t words = 0;
    std::size_t sentences = 0; ///< cells of three words or more
    std::set<std::string_view> different;

    void add(std::string_view cell)
    {
        if (cell.empty())
            return;
        const bool value =
            cell.find_first_not_of("0123456789 +-./:") == std::string_view::npos || isValue(cell);
        ++filled;
        values += value ? 1 : 0;
        codes += value || isCode(cell) ? 1 : 0;
        words += isAsciiWord(cell) ? 1 : 0;
        sentences += std::ranges::count(cell, ' ') >= 2 ? 1 : 0;
        different.insert(cell);
    }

    bool mostly(std::size_t count) const { return count * 10 >= filled * 9; }
};

} // namespace

bool isCode(std::string_view cell)
{
    return isAsciiWord(cell) && (cell.find_first_of("0123456789") != std::string_view::npos ||
                                 cell.find("://") != std::string_view::npos);
}

std::vector<ColumnContent> contentsOf(const TablePreview& sample)
{
    static const std::set<std::string> labelNames{"label", "category", "class", "intent", "split"};
    std::vector<CellTally> tallies(sample.layout.columns.size());
    for (const std::vector<std::string>& row : sample.rows) {
        for (std::size_t column = 0; column < tallies.size(); ++column)
            tallies[column].add(trimmed(row[column]));
    }
    std::size_t mostDifferent = 0;
    bool hasSentences = false;
    for (const CellTally& tally : tallies) {
        if (tally.mostly(tally.codes))
            continue;
        mostDifferent = std::max(mostDifferent, tally.different.size());
        hasSentences = hasSentences || tally.sentences * 2 > tally.filled;
    }
    std::vector<ColumnContent> contents(tallies.size(), ColumnContent::Text);
    for (std::size_t column = 0; column < tallies.size(); ++column) {
        const CellTally& tally = tallies[column];
        const std::string name = columnKey(sample.layout.columns[column]);
        const bool namedId = name == "id" || name == "key" || name.ends_with("_id");
        const bool repeats =
            tally.different.size() * labelRepeatFactor <= std::min(mostDifferent, tally.filled);
        if (tally.mostly(tally.values))
            contents[column] = ColumnContent::Values;
        else if (repeats || labelNames.contains(name))
            contents[column] = ColumnContent::Labels;
        else if (tally.mostly(tally.codes) || (namedId && tally.mostly(tally.words)))
            contents[column] = ColumnContent::Codes;
        else if (hasSentences && tally.words == tally.filled)
            contents[column] = ColumnContent::OneWord;
    }
    return contents;
}

Json columnAsOption(const TableReader& table, std::size_t column)
{
    return std::visit([](const auto& reference) { return Json(reference); },
                      table.referenceTo(column));
}

} // namespace lathe

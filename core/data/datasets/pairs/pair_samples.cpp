#include "data/datasets/pairs/pair_samples.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "data/datasets/pairs/pair_names.h"
#include "data/tables/cells/cells.h"

#include <algorithm>

namespace lathe {
namespace {

constexpr std::size_t mostColumnChoices = 8;

/// The test for a cell of a Codes column. Unlike isCode() of text_columns.h, it accepts characters
/// beyond ASCII, and a URL passes only if it has a digit.
bool hasDigitAndNoSpace(std::string_view cell)
{
    return cell.find(' ') == std::string_view::npos &&
           cell.find_first_of("0123456789") != std::string_view::npos;
}

SampledColumn::Kind kindOfCells(const std::vector<std::string_view>& cells)
{
    using enum SampledColumn::Kind;
    constexpr std::size_t longestValue = 64;
    std::size_t filled = 0;
    std::size_t flags = 0;
    std::size_t numbers = 0;
    std::size_t codes = 0;
    for (const std::string_view cell : cells) {
        filled += isMissing(cell) ? 0 : 1;
        if (cell.size() > longestValue)
            continue;
        flags += parseFlag(cell) ? 1 : 0;
        numbers += isNumber(cell) ? 1 : 0;
        codes += hasDigitAndNoSpace(cell) ? 1 : 0;
    }
    // Up to 10% of bad cells do not change the kind, so that reading reports the bad cell's line.
    const auto most = [&](std::size_t count) { return count > 0 && count * 10 >= filled * 9; };
    return most(flags) ? Flags : most(numbers) ? Numbers : most(codes) ? Codes : Text;
}

Json columnAsJson(const ColumnRef& column)
{
    return std::visit([](const auto& value) { return Json(value); }, column);
}

} // namespace

std::string SampledColumn::title() const
{
    return name.empty() ? choiceOfColumn(ref) : inQuotes(name);
}

bool SampledColumn::isKey() const
{
    const KeyHint hint = keyHintOf(name);
    return isIndex || hint == KeyHint::Key || (hint == KeyHint::IfCodes && kind != Kind::Text);
}

bool SampledColumn::isConstant() const
{
    return cells.size() >= 5 && std::ranges::count(cells, cells.front()) == std::ssize(cells);
}

bool SampledColumn::countsRows() const
{
    const auto breaks = [](std::string_view cell, std::string_view next) {
        const auto one = parseInteger(cell);
        const auto other = parseInteger(next);
        return !one || !other || *other <= *one || *other - 1 != *one;
    };
    return cells.size() >= 20 && std::ranges::adjacent_find(cells, breaks) == cells.end();
}

std::vector<SampledColumn> sampleColumns(const TableReader& table,
                                         std::span<const Record* const> rows)
{
    const TableLayout& layout = table.layout();
    std::vector<SampledColumn> columns(layout.columns.size());
    for (std::size_t i = 0; i < columns.size(); ++i) {
        SampledColumn& column = columns[i];
        column.ref = table.referenceTo(i);
        column.name = layout.header ? layout.columns[i] : "";
        column.isIndex = layout.isIndex(i);
        column.cells.reserve(rows.size());
        for (const Record* row : rows)
            column.cells.push_back(row != nullptr ? trimmed(row->cells[i]) : "");
        column.kind = kindOfCells(column.cells);
    }
    return columns;
}

std::size_t bytesOfRow(const Record& row)
{
    std::size_t bytes = 0;
    for (const std::string& cell : row.cells)
        bytes += sizeof(std::string) + cell.size();
    return bytes;
}

std::vector<ColumnRef> referencesOf(const SampledColumns& columns)
{
    std::vector<ColumnRef> references(columns.size());
    std::ranges::transform(columns, references.begin(), &SampledColumn::ref);
    return references;
}

std::string titlesOf(const SampledColumns& columns)
{
    std::vector<std::string> titles(std::min(columns.size(), mostColumnChoices));
    for (std::size_t i = 0; i < titles.size(); ++i)
        titles[i] = columns[i]->title();
    if (titles.size() < columns.size())
        titles.emplace_back("...");
    return joined(titles, ", ");
}

std::string choiceOfColumn(const ColumnRef& column)
{
    return choiceOf(columnAsJson(column));
}

std::string choiceOfColumns(const SampledColumns& columns)
{
    Json list = Json::array();
    for (const SampledColumn* column : columns)
        list.push_back(columnAsJson(column->ref));
    return choiceOf(list);
}

void offerChoice(std::vector<std::string>& choices, std::string choice)
{
    if (choices.size() < mostColumnChoices && choice != "[]" &&
        std::ranges::count(choices, choice) == 0)
        choices.push_back(std::move(choice));
}

} // namespace lathe

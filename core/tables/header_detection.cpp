#include "tables/header_detection.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "tables/cells.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

/// What one cell of a first row says about that row.
enum class Evidence {
    None,
    KnownName,
    Name,    ///< text above numbers
    Unusual, ///< text above a few categories, and none of them
    Data     ///< a value, or text that comes again below
};

Evidence weighCell(const std::string& cell, std::size_t column, std::span<const Record> below,
                   const std::set<std::string>& known)
{
    static const std::set<std::string> usualNames{"id", "left", "right", "match", "y", "n"};
    const std::string key = columnKey(cell);
    std::set<std::string> others;
    std::size_t values = 0;
    for (const Record& other : below) {
        if (column < other.cells.size()) {
            others.insert(columnKey(other.cells[column]));
            values += isValue(other.cells[column]) ? 1 : 0;
        }
    }
    if (key.empty())
        return Evidence::None;
    const bool flagAmongFlags =
        parseFlag(cell) && std::ranges::any_of(others, [](const auto& other) {
            return parseFlag(other) && !isNumber(other);
        });
    // A header can come again where files were joined, but then not often.
    if (known.contains(key) && !flagAmongFlags &&
        (!others.contains(key) || values * 2 > below.size()))
        return Evidence::KnownName;
    if (usualNames.contains(key) && !others.contains(key) && !flagAmongFlags)
        return Evidence::Name;
    if (isValue(cell))
        return Evidence::Data;
    if (values * 2 > below.size())
        return Evidence::Name;
    if (others.contains(key))
        return Evidence::Data;
    return below.size() >= 20 && others.size() * 10 <= below.size() ? Evidence::Unusual
                                                                    : Evidence::None;
}

/// The row's numbers, if there are three or more and they rise evenly, as years or wavelengths do.
std::vector<double> evenSteps(const Record& row)
{
    std::vector<double> numbers;
    for (const std::string& cell : row.cells) {
        if (const auto number = parseNumber(trimmed(cell)))
            numbers.push_back(*number);
    }
    for (std::size_t i = 2; i < numbers.size(); ++i) {
        if (numbers[i] <= numbers[i - 1] || numbers[i] - numbers[i - 1] != numbers[1] - numbers[0])
            return {};
    }
    return numbers.size() >= 3 ? numbers : std::vector<double>();
}

bool hasOnlyShortWords(const Record& row)
{
    return std::ranges::all_of(row.cells, [](const std::string& cell) {
        return cell.size() <= 40 && trimmed(cell).find(' ') == std::string_view::npos;
    });
}

} // namespace

HeaderVerdict judgeFirstRow(const Record& row, std::span<const Record> below,
                            const TableHints& hints)
{
    below = below.first(std::min<std::size_t>(200, below.size()));
    std::set<std::string> known{"label", "class", "target"};
    std::ranges::transform(hints.knownColumns, std::inserter(known, known.end()), columnKey);
    std::multiset<Evidence> found;
    for (std::size_t i = 0; i < row.cells.size(); ++i)
        found.insert(weighCell(row.cells[i], i, below, known));
    if (found.contains(Evidence::KnownName))
        return {true, true, true};

    const std::size_t data = found.count(Evidence::Data);
    const std::size_t names =
        found.count(Evidence::Name) + (data == 0 ? found.count(Evidence::Unusual) : 0);
    const std::vector<double> steps = evenSteps(row);
    const bool counts = !steps.empty() && steps[0] == 0 && steps[1] == 1; // as pandas names columns
    // Above a column of numbers, a word beside long text may just as well be a bad value.
    const bool prose =
        std::ranges::any_of(row.cells, [](const auto& cell) { return cell.size() > 60; });
    if (names > data && (!prose || names > 1))
        return {true, true};
    if (!below.empty() && (counts || (!steps.empty() && evenSteps(below[0]).empty())))
        return {names > 0 || counts, false};
    if (data > 0)
        return {false, names == 0};
    return {hasOnlyShortWords(row), false};
}

} // namespace lathe

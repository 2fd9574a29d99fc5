#include "data/tables/detection/header_detection.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "data/tables/detection/header_words.h"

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

/// The header detection of DataRules::Version1, which looks only at numbers and repeated cells.
HeaderVerdict classifyByValues(const Record& row, std::span<const Record> below,
                               const std::set<std::string>& known)
{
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

bool isYear(std::string_view cell)
{
    const auto number = parseInteger(trimmed(cell));
    return number >= 1900 && number <= 2100;
}

/// Whether a cell that reads as a boolean is a column's name instead, such as "No" above numbers,
/// or "match" above true and false.
bool isFlagLikeName(const std::string& cell, ColumnCells column)
{
    const auto isFlagWord = [](std::string_view each) {
        return parseFlag(each) && !isNumber(each);
    };
    const bool isMatch = columnKey(cell) == "match";
    return isFlagWord(cell) && !column.empty() && std::ranges::none_of(column, [&](auto other) {
               return isMatch ? columnKey(other).ends_with("match") : isFlagWord(other);
           });
}

/// How many cells of a first row speak for a header, and how many against.
struct HeaderTally {
    int known = 0;     ///< names that the user gave, or "label"
    int names = 0;     ///< text above numbers, dates or codes
    int usual = 0;     ///< such as "Company Name"
    int rare = 0;      ///< text above a few categories, and none of them
    int shorter = 0;   ///< a word or two above long texts
    int nameWords = 0; ///< cells with one word such as "name" among others
    int data = 0;      ///< values, and text that comes again below
    int repeats = 0;   ///< the `data` cells that come again below
    int alike = 0;     ///< other text that is like its column's
    int years = 0;     ///< a year above cells that are mostly not years
    int texts = 0;     ///< cells that fail isValue()
    bool aboveValues = false;
    std::set<int> scripts; ///< scriptOf() each cell that shares its column's script

    void add(const std::string& cell, Evidence evidence, ColumnCells column);
};

void HeaderTally::add(const std::string& cell, Evidence evidence, ColumnCells column)
{
    const auto isMostly = [&](const auto& test) {
        return std::ranges::count_if(column, test) * 2 > std::ssize(column);
    };
    const std::string key = columnKey(cell);
    const bool overValues = isMostly(isValue);
    const bool recurs = std::ranges::count(column, trimmed(cell)) > 0;
    texts += isValue(cell) ? 0 : 1;
    if (evidence == Evidence::Data && (recurs || !isFlagLikeName(cell, column))) {
        const bool isLoneYear = isYear(cell) && !column.empty() && !isMostly(isYear);
        ++(isLoneYear ? years : data);
        repeats += recurs ? 1 : 0;
        return;
    }
    aboveValues = aboveValues || overValues;
    // "Target" is also a company, and "class" an everyday word.
    const bool mayBeText = (key == "target" || key == "class") && !overValues &&
                           std::set(column.begin(), column.end()).size() * 2 > column.size();
    if (evidence == Evidence::KnownName && !mayBeText) {
        ++known;
        return;
    }
    const Likeness likeness = compareWithColumn(trimmed(cell), column);
    if (overValues || key == "id" || likeness == Likeness::OtherKind)
        ++names;
    else if (likeness == Likeness::UsualName)
        ++usual;
    else if (likeness == Likeness::Alike)
        ++alike;
    else if (evidence == Evidence::Unusual)
        ++rare;
    else if (likeness == Likeness::Shorter)
        ++shorter;
    nameWords += hasNameWord(trimmed(cell)) ? 1 : 0;
    const int script = scriptOf(cell);
    if (script != 0 && isMostly([&](auto other) { return scriptOf(other) == script; }))
        scripts.insert(script);
}

HeaderTally tallyRow(const Record& row, std::span<const Record> below,
                     const std::set<std::string>& known)
{
    HeaderTally tally;
    std::vector<std::string_view> column;
    for (std::size_t i = 0; i < row.cells.size(); ++i) {
        column.clear();
        for (const Record& other : below) {
            if (i < other.cells.size() && !isMissing(other.cells[i]))
                column.push_back(trimmed(other.cells[i]));
        }
        if (!isMissing(row.cells[i]))
            tally.add(row.cells[i], weighCell(row.cells[i], i, below, known), column);
        else if (i == 0 && column.size() == below.size() && column.size() > 1 && column[0] == "0" &&
                 column[1] == "1" && std::set(column.begin(), column.end()).size() == column.size())
            ++tally.known; // an empty cell above 0, 1 and so on is pandas' index
    }
    // A header is written in one script, whatever its columns hold.
    tally.alike += tally.scripts.size() > 1 ? 1 : 0;
    return tally;
}

/// Classifies a first row of evenly rising numbers, which may be years, wavelengths or pandas'
/// default column names.
HeaderVerdict classifySteps(const std::vector<double>& steps, std::span<const Record> below,
                            const HeaderTally& tally)
{
    const bool counts = steps[0] == 0 && steps[1] == 1;
    const auto hasFractions = [&](const Record& other) {
        return std::ranges::count_if(other.cells,
                                     [](const std::string& cell) {
                                         return parseNumber(cell) && !parseInteger(cell);
                                     }) *
                   2 >
               std::ssize(steps);
    };
    return {tally.names + tally.usual > 0 || counts,
            counts && below.size() > 1 && std::ranges::all_of(below, hasFractions)};
}

HeaderVerdict classifyByValuesAndWords(const Record& row, std::span<const Record> below,
                                       const std::set<std::string>& known)
{
    const HeaderTally tally = tallyRow(row, below, known);
    const int named = tally.names + tally.usual;
    const int hints = tally.rare + tally.shorter;
    if (tally.known > 0)
        return {true, true, true, tally.aboveValues};
    // Above a column of numbers, one word beside data may just as well be a bad value.
    if (tally.names > tally.data && (named > 1 || tally.alike == 0))
        return {true, true, false, tally.aboveValues};
    if (tally.repeats == 0 && named > tally.data + tally.alike &&
        (named + hints > 1 || tally.texts == 1))
        return {true, true, false, tally.aboveValues};
    if (const auto steps = evenSteps(row);
        !steps.empty() && !below.empty() &&
        ((steps[0] == 0 && steps[1] == 1) || evenSteps(below[0]).empty()))
        return classifySteps(steps, below, tally);
    if (tally.data > 0)
        return {false, tally.names == 0 && (tally.usual == 0 || tally.usual < tally.texts)};
    if (tally.years > 0)
        return {tally.years > 1, false};
    if (tally.alike > 0)
        return {.header = named > tally.alike,
                .certain = named + tally.nameWords == 0 || tally.alike > 1 + named,
                .isBlind = named == 0};
    const bool suggested = named + hints + tally.nameWords > 0;
    return {.header = suggested, .certain = tally.rare > 2, .isBlind = named + tally.rare == 0};
}

} // namespace

HeaderVerdict classifyFirstRow(const Record& row, std::span<const Record> below,
                               const TableHints& hints)
{
    below = below.first(std::min<std::size_t>(200, below.size()));
    std::set<std::string> known{"label", "class", "target"};
    std::ranges::transform(hints.knownColumns, std::inserter(known, known.end()), columnKey);
    if (!hints.isCurrent())
        return classifyByValues(row, below, known);

    // A header comes again where files were joined, and a row of data where it has duplicates.
    const auto isRepeat = [&](const Record& other) { return other.cells == row.cells; };
    const auto repeats = std::ranges::count_if(below, isRepeat);
    if (repeats == 0)
        return classifyByValuesAndWords(row, below, known);
    std::vector<Record> others;
    std::ranges::remove_copy_if(below, std::back_inserter(others), isRepeat);
    const HeaderVerdict verdict = classifyByValuesAndWords(row, others, known);
    const bool isData =
        isRepeat(below[0]) || (row.cells.size() == 1 && (repeats > 1 || !verdict.header));
    return !verdict.certain && isData ? HeaderVerdict{false, true} : verdict;
}

} // namespace lathe

#include "jobs/likely_jobs.h"

#include "base/strings.h"
#include "data/datasets/pairs/record_text.h"
#include "data/tables/cells/cells.h"
#include "data/tables/detection/text_columns.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

/// Beside more columns than this, a text is likelier a remark in a table of features.
constexpr std::size_t mostColumnsBesideAText = 4;

/// How many of a table's columns are of each kind, by its first rows.
struct ColumnKinds {
    std::size_t flags = 0;       ///< only 1 and 0, or yes and no
    std::size_t values = 0;      ///< numbers, flags and series
    std::size_t texts = 0;       ///< anything else
    std::size_t phrases = 0;     ///< texts of which most cells have several words
    std::size_t pairedTexts = 0; ///< fields that have a text on both sides, as name_a and name_b
    bool pairedIds = false;      ///< such as ltable_id and rtable_id
};

ColumnKinds columnKindsOf(const TablePreview& table)
{
    ColumnKinds kinds;
    std::map<std::string, std::set<SidedName::Side>> sidesOfTexts;
    std::set<SidedName::Side> sidesOfIds;
    for (std::size_t column = 0; column < table.layout.columns.size(); ++column) {
        const auto count = [&](const auto& holds) {
            return std::ranges::count_if(table.rows,
                                         [&](const auto& row) { return holds(row[column]); });
        };
        const auto words = count([](const std::string& cell) {
            return !cell.empty() && !isValue(cell) && !cell.starts_with('[');
        });
        const auto flags =
            count([](const std::string& cell) { return parseFlag(cell).has_value(); });
        const auto spaced =
            count([](const std::string& cell) { return trimmed(cell).find(' ') != cell.npos; });
        kinds.flags += flags == std::ssize(table.rows) ? 1 : 0;
        ++(words > 0 ? kinds.texts : kinds.values);
        kinds.phrases += words > 0 && spaced * 2 > std::ssize(table.rows) ? 1 : 0;
        const SidedName name = parseSidedName(table.layout.columns[column]);
        if (name.side != SidedName::Side::None && name.field == "id")
            sidesOfIds.insert(name.side);
        else if (name.side != SidedName::Side::None && words > 0)
            sidesOfTexts[name.field].insert(name.side);
    }
    for (const auto& [field, sides] : sidesOfTexts)
        kinds.pairedTexts += sides.size() == 2 ? 1 : 0;
    kinds.pairedIds = sidesOfIds.size() == 2;
    return kinds;
}

/// Whether the table has one column of sentences, and one of a few values that repeat.
bool holdsLabelledTexts(const TablePreview& table)
{
    std::size_t sentences = 0;
    bool hasClasses = false;
    for (std::size_t column = 0; column < table.layout.columns.size(); ++column) {
        std::set<std::string_view> values;
        std::size_t bytes = 0;
        std::size_t words = 0;
        for (const std::vector<std::string>& row : table.rows) {
            values.insert(row[column]);
            bytes += row[column].size();
            // Chinese and Japanese have no spaces, and about six bytes to a word.
            words += 1 + std::ranges::count(row[column], ' ') +
                     (row[column].size() - characterCount(row[column])) / 4;
        }
        const bool repeats = values.size() * 2 <= table.rows.size();
        hasClasses = hasClasses || (repeats && bytes > 0);
        sentences +=
            !repeats && words >= 4 * table.rows.size() && !table.rows[0][column].starts_with('[')
                ? 1
                : 0;
    }
    return sentences == 1 && hasClasses &&
           table.layout.columns.size() <= mostColumnsBesideAText + 1;
}

TableShape shapeOfRows(const TablePreview& sample)
{
    TablePreview table = sample;
    table.rows.resize(std::min(table.rows.size(), previewRows));
    const std::vector<std::string>& names = table.layout.columns;
    const ColumnKinds kinds = columnKindsOf(table);
    if (kinds.values == 0 && (kinds.texts == 1 || std::ranges::count(names, "doc_id") > 0))
        return TableShape::Text;
    const bool sided = kinds.pairedIds || kinds.pairedTexts > 0;
    if (kinds.flags > 0 && (sided || (kinds.phrases == 2 && names.size() == 3)))
        return TableShape::LabelledPairs;
    if (sided)
        return TableShape::Pairs;
    if (!sample.rows.empty() && holdsLabelledTexts(sample))
        return TableShape::LabelledTexts;
    return kinds.phrases == 0 && kinds.values >= kinds.texts ? TableShape::Features
                                                             : TableShape::Unknown;
}

} // namespace

TableShape shapeOfTable(const Path& file)
{
    try {
        return shapeOfRows(previewTable(file, {}, contentSampleRows));
    } catch (const InputError& error) {
        // A .txt file that is not a table is taken for plain text. For any other file, the job that
        // the user chooses reports why it cannot be read.
        return file.extension() == ".txt" && error.key() != "data.encoding" ? TableShape::Text
                                                                            : TableShape::Unknown;
    }
}

std::vector<const JobType*> jobTypesFor(TableShape shape)
{
    std::vector<const JobType*> types;
    for (const JobType& type : jobTypes()) {
        if (type.tableFit.contains(shape))
            types.push_back(&type);
    }
    std::ranges::stable_sort(types, {},
                             [&](const JobType* type) { return type->tableFit.at(shape); });
    return types;
}

} // namespace lathe

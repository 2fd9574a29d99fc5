#include "datasets/example_cells.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "datasets/labels.h"
#include "tables/cells.h"

#include <algorithm>
#include <limits>

namespace lathe {
namespace {

constexpr float missingValue = std::numeric_limits<float>::quiet_NaN();

std::string countsByColumn(const std::map<std::string, std::int64_t>& counts)
{
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [name, count] : counts)
        parts.push_back(std::to_string(count) + " in " + inQuotes(name));
    if (parts.size() > 6) {
        parts[5] = "and more in " + countOf(std::ssize(parts) - 5, "other column");
        parts.resize(6);
    }
    return joined(parts, ", ");
}

} // namespace

std::vector<std::string> CellOddities::warnings(const std::string& fileName) const
{
    std::vector<std::string> all;
    if (!missing.empty())
        all.push_back(fileName +
                      " has missing values, which are filled in from the training rows: " +
                      countsByColumn(missing) + ".");
    if (!infinite.empty())
        all.push_back(fileName + " has infinite values, which count as missing: " +
                      countsByColumn(infinite) + ".");
    for (const auto& [column, found] : unknown)
        all.push_back(fileName + " has " + countOf(found.second, "value") + " in " +
                      inQuotes(column) + " that training did not have, such as " +
                      inQuotes(found.first) + ". They count as missing.");
    return all;
}

float CellParser::parseCategory(const InputColumn& input, std::string_view cell)
{
    const std::string name = plainLabel(cell, m_mark);
    const auto found = std::ranges::lower_bound(input.categories, name);
    if (found != input.categories.end() && *found == name)
        return static_cast<float>(found - input.categories.begin());
    if (!isMissing(name) && input.categories.size() < maxCategories)
        ++m_oddities.unknown.try_emplace(m_schema->columns[input.position], name, 0)
              .first->second.second;
    return missingValue;
}

float CellParser::parseScalar(const InputColumn& input, std::string_view cell) const
{
    if (const auto number = parseCellNumber(cell, m_mark))
        return static_cast<float>(*number);
    if (isMissing(cell))
        return missingValue;
    if (const auto flag = parseFlag(cell))
        return *flag ? 1 : 0;
    const std::string subject =
        inQuotes(cell) + " in column " + inQuotes(m_schema->columns[input.position]);
    if (!isNumber(cell))
        throw InputError(subject + " is not a number. If the column holds categories, name it in "
                                   "data.categorical when training.");
    throw InputError(subject +
                     (m_mark == DecimalMark::Unseen
                          ? " can be read in two ways."
                          : " has another decimal mark than the file's other numbers.") +
                     " Mend it, or set data.decimal.");
}

void CellParser::parse(const InputColumn& input, std::string_view cell, bool wholeWindow,
                       std::vector<float>& values)
{
    const std::string& column = m_schema->columns[input.position];
    values.clear();
    if (input.kind == ColumnProfile::Kind::Category) {
        for (const std::string& step :
             wholeWindow ? splitAt(cell, '|') : std::vector{std::string(cell)})
            values.push_back(parseCategory(input, step));
        return;
    }
    if (input.kind == ColumnProfile::Kind::Number && !wholeWindow)
        values.push_back(parseScalar(input, cell));
    else if (const std::string_view bad = parseSeries(cell, values); !bad.empty())
        throw InputError(inQuotes(bad) + " in the series of column " + inQuotes(column) +
                         " is not a number.");
    while (values.size() > 1 && std::isnan(values.back())) // padding
        values.pop_back();
    if (values.empty())
        values.push_back(missingValue);
    for (float& value : values) {
        if (!std::isfinite(value))
            ++(std::isnan(value) ? m_oddities.missing : m_oddities.infinite)[column];
        value = std::isfinite(value) ? value + 0.0F : missingValue; // one NaN and one zero, to hash
    }
}

LabelledExample& CellParser::add(std::span<const std::string_view> cells, ExampleSet& set,
                                 bool wholeWindow)
{
    std::size_t length = 1;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        parse(m_schema->inputs[i], cells[i], wholeWindow, m_channels[i]);
        length = std::max(length, m_channels[i].size());
    }
    set.width = cells.size();
    const std::size_t first = set.frameCount();
    for (std::size_t step = 0; step < length; ++step) {
        for (const std::vector<float>& values : m_channels) // a single value holds throughout
            set.frames.push_back(values.size() == 1     ? values[0]
                                 : step < values.size() ? values[step]
                                                        : missingValue);
    }
    return set.examples.emplace_back(LabelledExample{first, length});
}

std::vector<std::string> cellsOf(const ExampleSchema& schema, const ExampleSet& set,
                                 const LabelledExample& example)
{
    const std::span<const float> values = set.valuesOf(example);
    std::vector<std::string> cells;
    for (const InputColumn& input : schema.inputs) {
        const bool category = input.kind == ColumnProfile::Kind::Category;
        const bool varies = schema.windows || input.kind == ColumnProfile::Kind::Series;
        std::vector<std::string> steps(varies ? example.length : 1);
        for (std::size_t step = 0; step < steps.size(); ++step) {
            const float value = values[step * set.width + cells.size()];
            steps[step] = std::isnan(value) ? "?"
                          : category        ? input.categories[static_cast<std::size_t>(value)]
                                            : formatNumber(value);
        }
        if (category && std::ranges::count(steps, steps[0]) == std::ssize(steps))
            steps.resize(1);
        cells.push_back(joined(steps, category ? " | " : ", "));
    }
    return cells;
}

} // namespace lathe

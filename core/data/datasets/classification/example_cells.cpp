#include "data/datasets/classification/example_cells.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/labels.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <limits>

namespace lathe {
namespace {

using InputKind = ColumnProfile::Kind;

constexpr float missingValue = std::numeric_limits<float>::quiet_NaN();

bool isTimeKind(InputKind kind)
{
    return kind == InputKind::Date || kind == InputKind::Clock;
}

/// The columns for a SpellingReader. `places` is empty for rows that the user types.
std::vector<SpellingReader::Column>
spelledColumns(const ExampleSchema& schema, const std::vector<std::optional<std::size_t>>& places)
{
    std::vector<SpellingReader::Column> columns;
    columns.reserve(schema.inputs.size() + 1);
    for (const InputColumn& input : schema.inputs) {
        const bool spelled =
            !places.empty() && (input.kind == InputKind::Number || isTimeKind(input.kind));
        columns.push_back({schema.columns[input.position], input.spelling,
                           spelled ? places[input.position] : std::nullopt});
        if (places.empty() && schema.rules == DataRules::Version1)
            columns.back().trained.mark = DecimalMark::Point;
    }
    if (schema.time && !places.empty())
        columns.push_back(
            {schema.columns[*schema.time], schema.timeSpelling, places[*schema.time]});
    return columns;
}

} // namespace

CellParser::CellParser(const ExampleSchema& schema)
    : CellParser(schema, SpellingReader(spelledColumns(schema, {})), DecimalMark::Point)
{
}

CellParser::CellParser(const ExampleSchema& schema, const TableReader& table,
                       const TableHints& hints,
                       const std::vector<std::optional<std::size_t>>& places)
    : CellParser(schema, SpellingReader(spelledColumns(schema, places), table, hints),
                 table.layout().decimal)
{
}

CellParser::CellParser(const ExampleSchema& schema, SpellingReader spellings, DecimalMark mark)
    : m_schema(&schema), m_spellings(std::move(spellings)), m_mark(mark),
      m_channels(schema.inputs.size())
{
    for (std::size_t i = 0; i < m_channels.size() && schema.rules == DataRules::Current; ++i) {
        const std::vector<std::string>& names = schema.inputs[i].categories;
        for (std::size_t index = 0; index < names.size(); ++index)
            m_channels[i].categories.emplace(categoryKey(names[index]), static_cast<float>(index));
    }
}

const std::string& CellParser::nameOf(std::size_t input) const
{
    return m_schema->columns[m_schema->inputs[input].position];
}

std::optional<float> CellParser::findCategory(std::size_t input, const std::string& name) const
{
    const std::vector<std::string>& names = m_schema->inputs[input].categories;
    if (const auto found = std::ranges::lower_bound(names, name);
        found != names.end() && *found == name)
        return static_cast<float>(found - names.begin());
    const auto& byKey = m_channels[input].categories;
    const auto found = byKey.find(categoryKey(name));
    return found == byKey.end() ? std::nullopt : std::optional(found->second);
}

float CellParser::parseCategory(std::size_t input, std::string_view cell)
{
    const DecimalMark trained = m_schema->inputs[input].spelling.mark;
    const std::string name = plainLabel(cell, trained == DecimalMark::Unseen ? m_mark : trained);
    auto index = findCategory(input, name);
    if (!index && trained != DecimalMark::Unseen && cell.find_first_of(".,") != cell.npos)
        index = findCategory(input,
                             plainLabel(cell, trained == DecimalMark::Comma ? DecimalMark::Point
                                                                            : DecimalMark::Comma));
    if (!index && isMissing(name))
        return missingValue;
    UnknownValues& unknown = m_channels[input].unknown;
    ++unknown.outOf;
    if (!index && unknown.count++ == 0)
        unknown.first = name;
    return index.value_or(missingValue);
}

float CellParser::parseScalar(std::size_t input, std::string_view cell)
{
    if (const auto number = m_spellings.number(input, cell))
        return static_cast<float>(*number);
    if (isMissing(cell))
        return missingValue;
    if (const auto flag = parseFlag(cell))
        return *flag ? 1 : 0;
    throw InputError(msg("%1 in column %2 is not a number. If the column holds categories, name it "
                         "in data.categorical when training.",
                         inQuotes(cell), inQuotes(nameOf(input))));
}

float CellParser::parseMoment(std::size_t input, std::string_view cell)
{
    const bool isDate = m_schema->inputs[input].kind == InputKind::Date;
    if (const auto time = m_spellings.time(input, cell); time && time->hasDate == isDate) {
        const double seconds = time->dayFirst.value_or(0);
        return static_cast<float>(isDate ? (seconds - originOfDates) / secondsPerDay : seconds);
    }
    if (isMissing(cell) || trimmed(cell) == "NaT")
        return missingValue;
    if (isDate)
        throw InputError(msg("%1 in column %2 is not a date. If the column holds categories, name "
                             "it in data.categorical when training.",
                             inQuotes(cell), inQuotes(nameOf(input))));
    throw InputError(msg("%1 in column %2 is not a time of day. If the column holds categories, "
                         "name it in data.categorical when training.",
                         inQuotes(cell), inQuotes(nameOf(input))));
}

double CellParser::timeOf(std::string_view cell)
{
    const std::size_t column = m_channels.size();
    if (const auto time = parseNumber(cell) ? std::nullopt : m_spellings.time(column, cell))
        return time->dayFirst.value_or(0);
    if (const auto number = m_spellings.number(column, cell); number && std::isfinite(*number))
        return *number;
    throw InputError(
        msg("the time %1 is not a number, or a date such as 2031-04-30 17:05:00.", inQuotes(cell)));
}

void CellParser::parse(std::size_t input, std::string_view cell, bool wholeWindow)
{
    const InputKind kind = m_schema->inputs[input].kind;
    Channel& channel = m_channels[input];
    std::vector<float>& values = channel.values;
    values.clear();
    if (kind == InputKind::Category || isTimeKind(kind)) {
        for (const std::string& step :
             wholeWindow ? splitAt(cell, '|') : std::vector{std::string(cell)})
            values.push_back(isTimeKind(kind) ? parseMoment(input, step)
                                              : parseCategory(input, step));
        if (kind == InputKind::Category)
            return;
    } else if (kind == InputKind::Number && !wholeWindow) {
        values.push_back(parseScalar(input, cell));
    } else if (const std::string_view bad = parseSeries(cell, values); !bad.empty()) {
        throw InputError(msg("%1 in the series of column %2 is not a number.", inQuotes(bad),
                             inQuotes(nameOf(input))));
    }
    while (values.size() > 1 && std::isnan(values.back())) // trailing NaNs are padding
        values.pop_back();
    if (values.empty())
        values.push_back(missingValue);
    for (float& value : values) {
        const bool missing =
            std::isnan(value) || (std::isinf(value) && m_schema->rules == DataRules::Version1);
        if (!std::isfinite(value))
            ++(missing ? channel.missing : channel.infinite);
        value = missing ? missingValue : value + 0.0F; // canonical NaN and +0, for hashing
    }
}

LabelledExample& CellParser::add(std::span<const std::string_view> cells, ExampleSet& set,
                                 bool wholeWindow)
{
    std::size_t length = 1;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        parse(i, cells[i], wholeWindow);
        length = std::max(length, m_channels[i].values.size());
    }
    set.width = cells.size();
    const std::size_t first = set.frameCount();
    for (std::size_t step = 0; step < length; ++step) {
        for (const Channel& channel : m_channels) { // a single value repeats at every step
            const std::vector<float>& values = channel.values;
            set.frames.push_back(values.size() == 1     ? values[0]
                                 : step < values.size() ? values[step]
                                                        : missingValue);
        }
    }
    return set.examples.emplace_back(LabelledExample{first, length});
}

ExampleSchema CellParser::spelledSchema() const
{
    ExampleSchema schema = *m_schema;
    const std::vector<Spelling> found = m_spellings.found();
    for (std::size_t i = 0; i < schema.inputs.size(); ++i) {
        InputColumn& input = schema.inputs[i];
        if (input.kind == InputKind::Number)
            input.spelling = {.mark = found[i].mark, .currency = found[i].currency};
        else if (input.kind == InputKind::Date)
            input.spelling = {.order = found[i].order};
        else if (input.kind == InputKind::Category)
            input.spelling = {.mark = m_mark};
    }
    if (schema.time)
        schema.timeSpelling = found.back();
    return schema;
}

std::optional<CellParser::UnknownValues> CellParser::mostlyUnknown() const
{
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        UnknownValues unknown = m_channels[i].unknown;
        unknown.input = i;
        const double rare = m_schema->inputs[i].rareFraction;
        // A few rows may all have values that were rare in training.
        if ((rare == 0 || unknown.outOf >= minRowsToDetectIds) &&
            2 * static_cast<double>(unknown.count) >
                (1 + rare) * static_cast<double>(unknown.outOf))
            return unknown;
    }
    return std::nullopt;
}

Message CellParser::countsByColumn(std::int64_t Channel::*count) const
{
    std::vector<Message> parts;
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        if (m_channels[i].*count > 0)
            parts.push_back(msg("%1 in %2", m_channels[i].*count, inQuotes(nameOf(i))));
    }
    if (parts.size() > 6) {
        parts[5] = msg("and more in %1", countOf(std::ssize(parts) - 5, "other column"));
        parts.resize(6);
    }
    return commaList(parts);
}

std::vector<Message> CellParser::warnings(const MessageArgument& fileName) const
{
    std::vector<Message> all;
    if (const Message counts = countsByColumn(&Channel::missing); !counts.empty())
        all.push_back(msg("%1 has missing values, which are filled in from the training rows: %2.",
                          fileName, counts));
    if (const Message counts = countsByColumn(&Channel::infinite); !counts.empty())
        all.push_back(
            msg("%1 has infinite values, which count as the least or the most of training: %2.",
                fileName, counts));
    for (std::size_t i = 0; i < m_channels.size(); ++i) {
        const UnknownValues& unknown = m_channels[i].unknown;
        const double rare = m_schema->inputs[i].rareFraction;
        const double usual = rare == 0 ? 0 : (rare + 0.1) * static_cast<double>(unknown.outOf);
        if (static_cast<double>(unknown.count) > usual)
            all.push_back(msg(
                "%1 has %2 in %3 that training did not have, such as %4. They count as missing.",
                fileName, countOf(unknown.count, "value"), inQuotes(nameOf(i)),
                inQuotes(unknown.first)));
    }
    return all;
}

} // namespace lathe

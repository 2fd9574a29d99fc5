#include "data/datasets/classification/schema_detection.h"

#include "base/strings.h"
#include "data/datasets/classification/key_columns.h"

#include <algorithm>

namespace lathe {
namespace {

using Kind = ColumnProfile::Kind;

std::set<std::size_t> positionsOf(const TableReader& table, const std::vector<ColumnRef>& columns,
                                  const std::string& key)
{
    std::set<std::size_t> positions;
    for (const ColumnRef& column : columns)
        positions.insert(blaming(key, [&] { return table.column(column); }));
    return positions;
}

std::optional<WindowCut> windowsOf(const ExampleColumns& columns)
{
    if (columns.window == 0 && (columns.stride > 0 || (columns.time && !columns.group)))
        throw InputError(msg("Set data.window to the number of rows in a window. Without it, "
                             "data.time needs data.group, and each group is one sequence."),
                         "data.window");
    if (columns.window == 0 && !columns.time)
        return std::nullopt;
    return WindowCut{columns.window, columns.stride, columns.maxGap.value_or(0)};
}

/// Works out each column's role from the user's options and one reading of the training file.
class SchemaDetector {
public:
    SchemaDetector(TableReader& table, ExampleColumns& columns, const LabelSource& labels,
                   std::vector<Message>& warnings, const Progress& progress)
        : m_table(table), m_columns(columns), m_labels(labels), m_warnings(warnings),
          m_progress(progress), m_file(table.path().filename()),
          m_asks(columns.table.rules == DataRules::Current)
    {
    }

    ExampleSchema detect()
    {
        m_schema = {.columns = m_table.layout().columns,
                    .named = m_table.layout().header,
                    .windows = windowsOf(m_columns),
                    .rules = m_columns.table.rules};
        readOptions();
        profileColumns();
        if (labelIsOpen())
            chooseLabel();
        if (m_schema.label && m_selected.contains(*m_schema.label))
            throw InputError(
                msg("data.select has the label column, %1. Take it out, or set data.label.",
                    inQuotes(m_schema.columns[*m_schema.label])),
                "data.select");
        chooseInputs();
        if (m_schema.windows && m_schema.hasSeries())
            throw InputError(
                msg("The rows of %1 are series already, so data.window and data.time do not apply.",
                    m_table.path()),
                m_columns.time ? "data.time" : "data.window");
        return m_schema;
    }

    /// Whether an input turned out to be categorical only after profiling had stopped counting its
    /// numbers, so that its list of categories is incomplete.
    bool needsSecondPass() const
    {
        return std::ranges::any_of(m_schema.inputs, [&](const InputColumn& input) {
            return input.kind == Kind::Category && m_profiles.at(input.position).isMixed();
        });
    }

private:
    bool labelIsOpen() const { return !m_columns.label && m_labels.file.empty(); }

    bool mayBeInput(std::size_t column) const
    {
        return !m_roles.contains(column) && !m_ignored.contains(column) &&
               (m_chosen.contains(column) ||
                (m_columns.select.empty() && !m_table.layout().isIndex(column)));
    }

    std::optional<std::size_t> takeRole(const std::optional<ColumnRef>& column,
                                        const std::string& key)
    {
        if (!column)
            return std::nullopt;
        const std::size_t position = blaming(key, [&] { return m_table.column(*column); });
        if (!m_roles.insert(position).second)
            throw InputError(
                msg("%1 is the column %2, which is the label, the group or the time already.", key,
                    inQuotes(m_schema.columns[position])),
                key);
        m_profiles.erase(position);
        return position;
    }

    void readOptions()
    {
        const auto called = m_columns.label ? std::nullopt : m_table.findColumn("label");
        if (called && labelIsOpen())
            m_columns.label = m_table.referenceTo(*called);
        else if (const auto own =
                     m_labels.file.empty() ? std::nullopt : m_table.findColumn("label"))
            m_ignored.insert(*own);
        m_schema.label = takeRole(m_columns.label, "data.label");
        m_schema.group = takeRole(m_columns.group, "data.group");
        m_schema.time = takeRole(m_columns.time, "data.time");
        m_categorical = positionsOf(m_table, m_columns.categorical, "data.categorical");
        m_selected = m_chosen = positionsOf(m_table, m_columns.select, "data.select");
        m_chosen.insert(m_categorical.begin(), m_categorical.end());
        for (const ColumnRef& column : m_columns.ignore) {
            const auto* name = std::get_if<std::string>(&column);
            if (name == nullptr || m_table.findColumn(*name))
                m_ignored.insert(blaming("data.ignore", [&] { return m_table.column(column); }));
        }
    }

    void profileColumns()
    {
        std::size_t inputs = 0;
        for (std::size_t i = 0; i < m_schema.columns.size(); ++i) {
            ColumnProfile profile(m_schema.columns[i], m_table.layout().decimal,
                                  m_categorical.contains(i), m_schema.rules);
            inputs += mayBeInput(i) ? 1 : 0;
            if (!m_roles.contains(i) &&
                (mayBeInput(i) || labelIsOpen() || profile.isNamedLikeKey()))
                m_profiles.emplace(i, std::move(profile));
        }
        for (Record row; m_table.next(row); ++m_rows) {
            if (m_rows % 4096 == 0) {
                m_progress.report({msg("Reading the data"), static_cast<std::int64_t>(m_rows)});
                if (m_asks)
                    requireRoomForExamples(m_table.path(), m_rows, m_rows * inputs);
            }
            for (auto& [position, profile] : m_profiles)
                profile.add(row.cells[position]);
        }
    }

    void chooseLabel()
    {
        std::vector<std::size_t> open;
        for (const auto& [column, profile] : m_profiles) {
            if (!m_selected.contains(column) && !m_ignored.contains(column))
                open.push_back(column);
        }
        const std::size_t label = detectLabel(m_table, m_profiles, open);
        if (m_ignored.contains(label) || m_roles.contains(label))
            throw InputError(
                msg("No column of %1 is called label or looks like classes. Set data.label.",
                    m_table.path()),
                "data.label");
        m_columns.label = m_table.referenceTo(label);
        m_schema.label = takeRole(m_columns.label, "data.label");
    }

    std::vector<ColumnRef> referencesTo(const std::vector<std::size_t>& columns) const
    {
        std::vector<ColumnRef> references(columns.size());
        std::ranges::transform(columns, references.begin(),
                               [&](std::size_t column) { return m_table.referenceTo(column); });
        return references;
    }

    void refuseFreeText(const std::vector<std::size_t>& inputs) const
    {
        std::vector<std::size_t> texts;
        for (const std::size_t column : inputs) {
            const ColumnProfile& profile = m_profiles.at(column);
            const bool isKey = profile.isIdLike() && namesThings(m_schema.columns[column]) &&
                               !m_chosen.contains(column) && inputs.size() > 1;
            if (profile.isFreeText() && !isKey &&
                !(m_categorical.contains(column) && profile.rowsPerValue() >= 2))
                texts.push_back(column);
        }
        if (texts.empty())
            return;
        const Message message = msg("The column %1 of %2 is free text, and a classifier reads only "
                                    "numbers, dates and categories.",
                                    inQuotes(m_schema.columns[texts[0]]), m_table.path());
        if (texts.size() == inputs.size())
            throw InputError(message);
        throw InputError(
            sentences({message, msg("Name it in data.ignore to train on the other columns.")}),
            "data.ignore", {m_columns.ignoring(referencesTo(texts))});
    }

    void askAboutMixedColumn(std::size_t column) const
    {
        std::vector<ColumnRef> categorical = m_columns.categorical;
        categorical.push_back(m_table.referenceTo(column));
        throw InputError(
            msg("The column %1 of %2 has both numbers and text. If the words stand for missing "
                "values, empty those cells; if all are names, set data.categorical.",
                inQuotes(m_schema.columns[column]), m_table.path()),
            "data.categorical", {columnListChoice(categorical)});
    }

    void askAboutKeys(std::vector<std::size_t> inputs,
                      const std::vector<std::size_t>& doubtful) const
    {
        std::vector<std::string> choices{columnListChoice(referencesTo(inputs))};
        std::vector<std::string> names;
        for (const std::size_t column : doubtful) {
            names.push_back(m_schema.columns[column]);
            std::erase(inputs, column);
        }
        if (!inputs.empty())
            choices.insert(choices.begin(), columnListChoice(referencesTo(inputs)));
        throw InputError(
            msg("In %1, %2 may be a key or a measurement: it numbers the rows, or rises with their "
                "order. From a key, a model would learn that order and not the data. Set "
                "data.select to the inputs, or name the key in data.ignore.",
                m_table.path(), quotedList(names)),
            "data.select", choices);
    }

    /// Removes the key columns from `inputs`, with a warning for each. One may become the group.
    void leaveOutKeys(std::vector<std::size_t>& inputs)
    {
        std::set<std::size_t> open;
        std::ranges::set_difference(inputs, m_chosen, std::inserter(open, open.end()));
        const KeyColumns found = findKeyColumns(m_table, m_columns, m_schema, m_labels, m_profiles,
                                                open, m_chosen, m_progress);
        std::erase_if(inputs, [&](std::size_t column) {
            return column == found.group || found.keys.contains(column);
        });
        for (const std::size_t column : inputs) {
            if (m_profiles.at(column).mayBeMeasurements())
                askAboutMixedColumn(column);
        }
        if (!found.doubtful.empty())
            askAboutKeys(inputs, found.doubtful);
        for (const std::size_t column : found.keys) {
            if (column != found.group)
                m_warnings.push_back(msg(
                    "%1 It is left out, unless data.select names it.",
                    m_profiles.at(column).uselessColumnWarning(m_schema.columns[column], m_file)));
        }
        if (!found.group)
            return;
        m_columns.group = m_table.referenceTo(*found.group);
        m_schema.group = takeRole(m_columns.group, "data.group");
        m_warnings.push_back(msg("In %1, rows with the same %2 share their label. They stay in one "
                                 "split, and the column is no input, unless data.select names it.",
                                 m_file, inQuotes(m_schema.columns[*found.group])));
    }

    void warnOfOddInput(std::size_t column)
    {
        const ColumnProfile& profile = m_profiles.at(column);
        const std::string& name = m_schema.columns[column];
        const bool named = profile.kind() == Kind::Category || profile.isNamedLikeKey();
        if ((named && profile.isIdLike()) || profile.isConstant())
            m_warnings.push_back(profile.uselessColumnWarning(name, m_file));
        else if (profile.isMixed())
            m_warnings.push_back(
                msg("The column %1 of %2 has both numbers and text, and is taken as categories.",
                    inQuotes(name), m_file));
        else if (profile.kind() == Kind::Category && profile.distinctTexts() > maxCategories)
            m_warnings.push_back(msg(
                "The column %1 of %2 has more than %3 categories; the rarer ones count as missing.",
                inQuotes(name), m_file, maxCategories));
    }

    void chooseInputs()
    {
        std::vector<std::size_t> inputs;
        for (const auto& [column, profile] : m_profiles) {
            if (mayBeInput(column))
                inputs.push_back(column);
        }
        if (m_asks) { // a DataRules::Version1 run's options already name its inputs
            refuseFreeText(inputs);
            leaveOutKeys(inputs);
        }
        if (inputs.empty())
            throw InputError(msg("%1 has no column of numbers or categories to learn from (read as "
                                 "%2). Ids, and text that hardly repeats, are neither.",
                                 m_table.path(), m_table.layout().describe()));
        m_columns.select = referencesTo(inputs);
        m_columns.categorical.clear();
        for (const std::size_t column : inputs) {
            const ColumnProfile& profile = m_profiles.at(column);
            if (m_rows > 1)
                warnOfOddInput(column);
            InputColumn& input = m_schema.inputs.emplace_back(InputColumn{column, profile.kind()});
            if (input.kind != Kind::Category)
                continue;
            input.categories = profile.categories(maxCategories);
            input.rareFraction = profile.fractionOutside(maxCategories);
            m_columns.categorical.push_back(m_table.referenceTo(column));
        }
    }

    TableReader& m_table;
    ExampleColumns& m_columns;
    const LabelSource& m_labels;
    std::vector<Message>& m_warnings;
    const Progress& m_progress;
    std::string m_file;
    bool m_asks;
    ExampleSchema m_schema;
    std::set<std::size_t> m_roles; ///< the label, the group and the time
    std::set<std::size_t> m_ignored;
    std::set<std::size_t> m_selected;
    std::set<std::size_t> m_categorical;
    std::set<std::size_t> m_chosen; ///< selected or categorical
    ColumnProfiles m_profiles;
    std::size_t m_rows = 0;
};

} // namespace

TableHints ExampleColumns::hints() const
{
    TableHints known = table;
    addKnownColumns(known, select);
    for (const auto& column : {label, group, time}) {
        if (column)
            addKnownColumns(known, {*column});
    }
    return known;
}

std::string ExampleColumns::ignoring(const std::vector<ColumnRef>& more) const
{
    std::vector<ColumnRef> all = ignore;
    all.insert(all.end(), more.begin(), more.end());
    return columnListChoice(all);
}

ExampleSchema detectSchema(TableReader& table, ExampleColumns& columns, const LabelSource& labels,
                           std::vector<Message>& warnings, const Progress& progress)
{
    SchemaDetector detector(table, columns, labels, warnings, progress);
    ExampleSchema schema = detector.detect();
    if (!detector.needsSecondPass())
        return schema;
    TableReader again(table.path(), columns.hints());
    std::vector<Message> repeated;
    return SchemaDetector(again, columns, labels, repeated, progress).detect();
}

} // namespace lathe

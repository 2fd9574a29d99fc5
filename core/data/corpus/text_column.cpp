#include "data/corpus/text_column.h"

#include "base/error.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "data/tables/detection/text_columns.h"

#include <algorithm>
#include <numeric>

namespace lathe {
namespace {

constexpr std::array textColumnNames{"text", "sentence", "content"};

std::vector<std::size_t> columnsNamedAsText(const TableReader& table)
{
    std::vector<std::size_t> columns;
    for (const char* name : textColumnNames) {
        if (const auto column = table.findColumn(name))
            columns.push_back(*column);
    }
    return columns;
}

TablePreview sampleOfSource(const TextSource& source)
{
    return previewTable(source.path, hintsForText(source), contentSampleRows);
}

/// Ranks a table's columns: text before ids and numbers, and long text before short.
std::vector<std::size_t> columnsByWordiness(const TablePreview& sample)
{
    const std::vector<ColumnContent> contents = contentsOf(sample);
    std::vector<std::int64_t> bytes(contents.size());
    for (const std::vector<std::string>& row : sample.rows) {
        for (std::size_t column = 0; column < bytes.size(); ++column)
            bytes[column] += std::ssize(row[column]);
    }
    std::vector<std::size_t> columns(contents.size());
    std::iota(columns.begin(), columns.end(), std::size_t{0});
    std::ranges::stable_sort(columns, {}, [&](std::size_t column) {
        return std::pair(contents[column], -bytes[column]);
    });
    return columns;
}

} // namespace

TableHints hintsForText(const TextSource& source)
{
    TableHints hints = source.hints;
    if (source.text)
        addKnownColumns(hints, {*source.text});
    else
        hints.knownColumns.assign(textColumnNames.begin(), textColumnNames.end());
    return hints;
}

bool isPlainText(const TableLayout& layout)
{
    return layout.format == TableFormat::Delimited && layout.dialect.separator == 0 &&
           !layout.header;
}

std::size_t textColumnOf(const TableReader& table, const TextSource& source)
{
    if (source.text && !isPlainText(table.layout()))
        return table.column(*source.text);
    if (table.layout().columns.size() == 1)
        return 0;
    std::vector<std::size_t> candidates = columnsNamedAsText(table);
    if (!candidates.empty() && source.hints.rules == DataRules::Version1)
        return candidates.front();
    const std::vector<ColumnContent> contents = contentsOf(sampleOfSource(source));
    // A column called sentence may hold the sentence's number.
    std::erase_if(candidates, [&](std::size_t column) {
        return contents[column] == ColumnContent::Values && column != table.findColumn("text");
    });
    if (candidates.empty()) {
        for (std::size_t column = 0; column < contents.size(); ++column) {
            if (contents[column] != ColumnContent::Values &&
                contents[column] != ColumnContent::Codes)
                candidates.push_back(column);
        }
    }
    if (candidates.size() == 1)
        return candidates.front();
    throw InputError(
        msg("%1 has the columns %2 (read as %3). Set data.text to the one that holds the text.",
            table.path(), quotedList(table.layout().columns), table.layout().describe()),
        "data.text", textColumnChoices(table, source));
}

std::vector<std::string> textColumnChoices(const TableReader& table, const TextSource& source)
{
    constexpr std::size_t mostChoices = 20;
    const std::vector<std::size_t> columns = columnsByWordiness(sampleOfSource(source));
    std::vector<std::string> choices(std::min(mostChoices, columns.size()));
    for (std::size_t i = 0; i < choices.size(); ++i)
        choices[i] = choiceOf(columnAsOption(table, columns[i]));
    return choices;
}

TextSource likelyTextSource(const Path& file, const TableHints& hints)
{
    TextSource source{.path = file, .hints = hints};
    source.hints.plainLines = !source.isNamedAsTable();
    const TablePreview sample = sampleOfSource(source);
    source.hints.asks = false;
    const TableReader table(file, hintsForText(source));
    const std::vector<std::size_t> named = columnsNamedAsText(table);
    if (table.layout().columns.size() > 1)
        source.text =
            table.referenceTo(named.empty() ? columnsByWordiness(sample).front() : named.front());
    return source;
}

} // namespace lathe

#include "data/datasets/translations/translation_columns.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"
#include "data/datasets/translations/language_names.h"
#include "data/datasets/translations/translations_version1.h"
#include "data/tables/detection/text_columns.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

using ColumnList = std::vector<std::size_t>;

ColumnList columnsHolding(const std::vector<ColumnContent>& contents, ColumnContent content)
{
    ColumnList columns;
    for (std::size_t column = 0; column < contents.size(); ++column) {
        if (contents[column] == content)
            columns.push_back(column);
    }
    return columns;
}

/// For each language, the one column of `texts` that is named after it. One language may take the
/// last column that is left, if that names no language. Empty when the names do not settle it.
ColumnList columnsOfLanguages(const std::vector<std::string>& names, ColumnList texts,
                              const std::vector<std::string>& languages)
{
    ColumnList columns(languages.size());
    std::vector<std::size_t> unnamed;
    for (std::size_t i = 0; i < languages.size(); ++i) {
        const std::string key = languageKey(languages[i]);
        const auto isNamed = [&](std::size_t column) {
            return languageKey(names[column]) == key || languageOfColumn(names[column]) == key;
        };
        if (std::ranges::count_if(texts, isNamed) == 1) {
            columns[i] = *std::ranges::find_if(texts, isNamed);
            std::erase(texts, columns[i]);
        } else {
            unnamed.push_back(i);
        }
    }
    if (unnamed.empty())
        return columns;
    if (unnamed.size() > 1 || texts.size() != 1 || !languageOfColumn(names[texts[0]]).empty())
        return {};
    columns[unnamed[0]] = texts[0];
    return columns;
}

/// The first few ways to take `count` of the candidates, each in the order of the file.
std::vector<ColumnList> selectionsOf(const ColumnList& candidates, std::size_t count)
{
    constexpr std::size_t mostSelections = 10;
    std::vector<char> taken(candidates.size());
    std::fill_n(taken.begin(), count, 1);
    std::vector<ColumnList> selections;
    do {
        ColumnList& selection = selections.emplace_back();
        for (std::size_t i = 0; i < taken.size(); ++i) {
            if (taken[i] != 0)
                selection.push_back(candidates[i]);
        }
        std::ranges::sort(selection);
    } while (selections.size() < mostSelections && std::ranges::prev_permutation(taken).found);
    return selections;
}

InputError columnsQuestion(const TableReader& table, const TablePreview& sample,
                           const std::vector<ColumnList>& selections)
{
    std::vector<std::string> choices;
    choices.reserve(selections.size());
    for (const ColumnList& selection : selections) {
        Json columns = Json::array();
        for (const std::size_t column : selection)
            columns.push_back(columnAsOption(table, column));
        choices.push_back(choiceOf(columns));
    }
    return InputError(
        msg("It is not certain which columns of %1 hold the sentences. It starts with %2. Set "
            "data.columns, in the order of the languages.",
            table.path(),
            quotedList(table.layout().header ? table.layout().columns : sample.rows[0])),
        "data.columns", choices);
}

ColumnList givenColumns(const TableReader& table, const TranslationFile& file)
{
    ColumnList columns(file.columns.size());
    std::ranges::transform(file.columns, columns.begin(),
                           [&](const ColumnRef& column) { return table.column(column); });
    if (file.hints.rules == DataRules::Current &&
        std::set(columns.begin(), columns.end()).size() < columns.size())
        throw InputError(msg("data.columns names a column of %1 twice, so its sentences would be "
                             "paired with themselves.",
                             file.path),
                         "data.columns");
    return columns;
}

} // namespace

std::vector<std::size_t> sentenceColumns(const TableReader& table, const TranslationFile& file,
                                         const TablePreview& sample)
{
    if (!file.columns.empty())
        return givenColumns(table, file);
    if (file.hints.rules == DataRules::Version1)
        return version1::sentenceColumns(file, sample);
    const std::vector<std::string>& names = table.layout().columns;
    const std::vector<ColumnContent> contents = contentsOf(sample);
    ColumnList texts = columnsHolding(contents, ColumnContent::Text);
    ColumnList candidates = texts;
    std::ranges::copy(columnsHolding(contents, ColumnContent::OneWord),
                      std::back_inserter(candidates));
    ColumnList named = candidates;
    std::erase_if(named,
                  [&](std::size_t column) { return languageOfColumn(names[column]).empty(); });
    std::ranges::sort(named);
    if (file.languages.empty() && named.size() >= 2)
        return named;
    const std::size_t wanted = std::max<std::size_t>(2, file.languages.size());
    if (ColumnList found = columnsOfLanguages(names, candidates, file.languages);
        found.size() == wanted)
        return found;
    const bool namesDisagree = !named.empty() && !file.languages.empty();
    if (texts.size() == wanted && candidates.size() == wanted && !namesDisagree)
        return texts;
    if (candidates.size() < wanted)
        std::ranges::copy(columnsHolding(contents, ColumnContent::Codes),
                          std::back_inserter(candidates));
    if (candidates.size() < wanted)
        throw InputError(msg("%1 has %2 of text, but %3 are needed (read as %4). Numbers and "
                             "labels are not translations.",
                             file.path, countOf(std::ssize(candidates), "column"), wanted,
                             table.layout().describe()));
    std::vector<ColumnList> selections = selectionsOf(candidates, wanted);
    if (file.languages.empty() && texts.size() > wanted)
        selections.insert(selections.begin() + 1, texts);
    if (namesDisagree && selections.size() == 1 && wanted == 2)
        selections.push_back({selections[0][1], selections[0][0]});
    throw columnsQuestion(table, sample, selections);
}

std::vector<std::string> columnLanguages(const TableReader& table, const TranslationFile& file,
                                         const std::vector<std::size_t>& columns)
{
    std::vector<std::string> languages = file.languages;
    if (languages.empty() && file.columns.empty() && !table.layout().header)
        languages = languagesInName(file.path);
    for (std::size_t i = languages.empty() ? 0 : columns.size(); i < columns.size(); ++i)
        languages.push_back(table.layout().header ? table.layout().columns[columns[i]]
                                                  : msg("column %1", columns[i]).english());
    if (columns.size() < 2 || languages.size() != columns.size())
        throw InputError(msg("%1 is read with %2 and %3. Give two or more, as many of each.",
                             file.path, countOf(std::ssize(columns), "column"),
                             countOf(std::ssize(languages), "language")),
                         "data.languages");
    return languages;
}

} // namespace lathe

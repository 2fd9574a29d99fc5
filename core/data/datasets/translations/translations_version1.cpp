#include "data/datasets/translations/translations_version1.h"

#include "base/hash.h"
#include "base/packing.h"
#include "base/random.h"
#include "base/strings.h"
#include "data/datasets/translations/translation_splits.h"
#include "data/tables/cells/cells.h"

#include <algorithm>
#include <regex>
#include <set>
#include <span>

namespace lathe::version1 {
namespace {

/// The code of a common language's English name, and any other name as it is.
std::string oldLanguageKey(std::string_view name)
{
    static const std::map<std::string, std::string> codes{
        {"arabic", "ar"},     {"chinese", "zh"},  {"czech", "cs"},   {"dutch", "nl"},
        {"english", "en"},    {"french", "fr"},   {"german", "de"},  {"hindi", "hi"},
        {"italian", "it"},    {"japanese", "ja"}, {"korean", "ko"},  {"polish", "pl"},
        {"portuguese", "pt"}, {"russian", "ru"},  {"spanish", "es"}, {"swedish", "sv"},
        {"turkish", "tr"}};
    const std::string key = looseKey(trimmed(name));
    return codes.contains(key) ? codes.at(key) : key;
}

/// Whether a row is a header: it has one name that the job gave, or two usual column names. One
/// usual name is not enough, since a word such as "no" looks like a language code.
bool isHeaderRow(const std::vector<std::string>& cells, const TranslationFile& file)
{
    static const std::regex usual(
        "[a-z]{2,3}([-_][A-Za-z]{2,4})?|[A-Z]{2}|"
        "(left|right|source|target|sentence|text|anchor|positive|translation)_?[12]?");
    std::set<std::string> given;
    std::ranges::transform(file.languages, std::inserter(given, given.end()), oldLanguageKey);
    for (const ColumnRef& column : file.columns) {
        if (const auto* name = std::get_if<std::string>(&column))
            given.insert(oldLanguageKey(*name));
    }
    int names = 0;
    for (const std::string& cell : cells) {
        const bool isUsual = cell.size() < 20 && (std::regex_match(cell, usual) ||
                                                  oldLanguageKey(cell) != looseKey(trimmed(cell)));
        names += given.contains(oldLanguageKey(cell)) ? 2 : isUsual ? 1 : 0;
    }
    return names >= 2;
}

} // namespace

TableHints translationHints(const TranslationFile& file)
{
    TableHints hints = file.hints;
    // The general detection finds a header below title lines, but isHeaderRow() must confirm it.
    hints.knownColumns = file.languages;
    if (const TableLayout layout = previewTable(file.path, hints, 0).layout;
        layout.header && isHeaderRow(layout.columns, file))
        return hints;
    hints.header = "no";
    if (const TablePreview start = previewTable(file.path, hints, 1);
        !start.rows.empty() && isHeaderRow(start.rows[0], file))
        hints.header = "yes";
    return hints;
}

std::vector<std::size_t> sentenceColumns(const TranslationFile& file, const TablePreview& sample)
{
    constexpr std::size_t rowsSeen = 20;
    const std::vector<std::string>& names = sample.layout.columns;
    const auto rows = std::span(sample.rows).first(std::min(rowsSeen, sample.rows.size()));
    std::vector<std::size_t> columns;
    for (const std::string& language : file.languages) {
        if (const auto found = std::ranges::find(names, oldLanguageKey(language), oldLanguageKey);
            found != names.end())
            columns.push_back(found - names.begin());
    }
    const std::size_t wanted = std::max<std::size_t>(2, file.languages.size());
    if (columns.size() < wanted)
        columns.clear();
    for (std::size_t column = 0; column < names.size() && columns.size() < wanted; ++column) {
        if (!std::ranges::all_of(rows, [&](const auto& row) { return isNumber(row[column]); }))
            columns.push_back(column);
    }
    return columns;
}

Translations holdOutTranslations(Translations& train, std::int64_t count, std::int64_t seed)
{
    std::vector<std::uint64_t> draws(train.size());
    std::ranges::transform(train, draws.begin(), [seed](const Translation& pair) {
        const Digest hash = digestOf(lettersOf(pair.texts[0], DataRules::Version1));
        std::string_view bytes(hash.data(), hash.size());
        return Random{seed, unpack<std::int64_t>(bytes)}.next();
    });
    std::vector<std::uint64_t> sorted = draws;
    std::ranges::sort(sorted);
    const std::uint64_t highest = sorted[std::min(count, std::ssize(sorted)) - 1];
    std::vector<bool> held(draws.size());
    for (std::size_t i = 0; i < held.size(); ++i)
        held[i] = draws[i] <= highest;
    return takeMarked(train, held);
}

} // namespace lathe::version1

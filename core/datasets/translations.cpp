#include "datasets/translations.h"

#include "base/hash.h"
#include "base/numbers.h"
#include "base/packing.h"
#include "base/random.h"
#include "base/strings.h"
#include "tables/cells.h"
#include "text/unicode.h"

#include <algorithm>
#include <cmath>
#include <regex>
#include <set>
#include <unordered_set>

namespace lathe {
namespace {

std::string lettersOf(std::string_view text)
{
    std::string letters;
    forEachCharacter(toLowerCase(toNormalForm(text, NormalForm::Nfc)), [&](Character character) {
        if (isWordCharacter(character.code))
            letters += character.bytes;
    });
    return letters.empty() ? std::string(text) : letters;
}

/// The code of a common language's English name, and any other name as it is.
std::string languageKey(std::string_view name)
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

/// It takes one name that the job gave, or two usual ones, since a word such as "no" looks like
/// one.
bool isHeaderRow(const std::vector<std::string>& cells, const TranslationFile& file)
{
    static const std::regex usual(
        "[a-z]{2,3}([-_][A-Za-z]{2,4})?|[A-Z]{2}|"
        "(left|right|source|target|sentence|text|anchor|positive|translation)_?[12]?");
    std::set<std::string> given;
    std::ranges::transform(file.languages, std::inserter(given, given.end()), languageKey);
    for (const ColumnRef& column : file.columns) {
        if (const auto* name = std::get_if<std::string>(&column))
            given.insert(languageKey(*name));
    }
    int names = 0;
    for (const std::string& cell : cells) {
        const bool isUsual = cell.size() < 20 && (std::regex_match(cell, usual) ||
                                                  languageKey(cell) != looseKey(trimmed(cell)));
        names += given.contains(languageKey(cell)) ? 2 : isUsual ? 1 : 0;
    }
    return names >= 2;
}

/// Those that the job names, else those called after its languages, else the first with text.
std::vector<std::size_t> sentenceColumns(const TableReader& table, const TranslationFile& file,
                                         const TablePreview& start)
{
    const std::vector<std::string>& names = table.layout().columns;
    std::vector<std::size_t> columns(file.columns.size());
    std::ranges::transform(file.columns, columns.begin(),
                           [&](const ColumnRef& column) { return table.column(column); });
    if (!columns.empty())
        return columns;
    for (const std::string& language : file.languages) {
        if (const auto found = std::ranges::find(names, languageKey(language), languageKey);
            found != names.end())
            columns.push_back(found - names.begin());
    }
    const std::size_t wanted = std::max<std::size_t>(2, file.languages.size());
    if (columns.size() < wanted)
        columns.clear();
    for (std::size_t column = 0; column < names.size() && columns.size() < wanted; ++column) {
        if (!std::ranges::all_of(start.rows,
                                 [&](const auto& row) { return isNumber(row[column]); }))
            columns.push_back(column);
    }
    if (columns.size() < wanted)
        throw InputError(file.path.string() + " has " + countOf(std::ssize(columns), "column") +
                         " of text, but " + std::to_string(wanted) + " are needed (read as " +
                         table.layout().describe() + ").");
    return columns;
}

std::vector<std::string> columnLanguages(const TableReader& table, const TranslationFile& file,
                                         const std::vector<std::size_t>& columns)
{
    std::vector<std::string> languages = file.languages;
    if (languages.empty() && file.columns.empty() && !table.layout().header)
        languages = languagesInName(file.path);
    for (std::size_t i = languages.empty() ? 0 : columns.size(); i < columns.size(); ++i)
        languages.push_back(table.layout().header ? table.layout().columns[columns[i]]
                                                  : "column " + std::to_string(columns[i]));
    if (columns.size() < 2 || languages.size() != columns.size())
        throw InputError(file.path.string() + " is read with " +
                             countOf(std::ssize(columns), "column") + " and " +
                             countOf(std::ssize(languages), "language") +
                             ". Give two or more, as many of each.",
                         "data.languages");
    return languages;
}

} // namespace

TableHints translationHints(const TranslationFile& file)
{
    TableHints hints = file.hints;
    if (hints.header != "auto")
        return hints;
    // The usual detection finds a header behind titles, but is believed only if it is one of these.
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

std::vector<std::string> languagesInName(const Path& file)
{
    static const std::regex codes("(?:^|[._])([a-z]{2,3})-([a-z]{2,3})(?:[._-]|$)");
    const std::string name = file.filename();
    std::smatch found;
    return std::regex_search(name, found, codes)
               ? std::vector<std::string>{found[1].str(), found[2].str()}
               : std::vector<std::string>();
}

std::size_t TranslationReader::placeOf(const std::string& language)
{
    if (std::ranges::count(m_languages, language) == 0)
        m_languages.push_back(language);
    return std::ranges::find(m_languages, language) - m_languages.begin();
}

TranslationReader::Report TranslationReader::read(const TranslationFile& file, Translations& pairs,
                                                  const Progress& progress)
{
    const TableHints hints = translationHints(file);
    TableReader table(file.path, hints, progress);
    const TablePreview start = previewTable(file.path, hints, previewRows);
    if (start.rows.empty())
        throw InputError(file.path.string() + " has no rows.");
    const std::vector<std::size_t> columns = sentenceColumns(table, file, start);
    const std::vector<std::string> names = columnLanguages(table, file, columns);
    Report report{table.layout(), names, columns};
    std::vector<std::size_t> languages(columns.size());
    std::ranges::transform(report.languages, languages.begin(),
                           [this](const std::string& name) { return placeOf(name); });
    std::int64_t number = pairs.empty() ? 0 : pairs.back().row + 1;
    for (Record row; table.next(row);) {
        for (const std::string& cell : row.cells) {
            if (table.layout().dialect.separator == '\t' && cell.find('\t') != cell.npos &&
                cell.find('\n') != cell.npos)
                throw InputError(
                    table.placeOf(row) +
                    "a quote opens a cell that runs over other rows. Set data.quotes to false.");
            if (!table.layout().isText() && validUtf8Length(cell) < cell.size())
                throw InputError(table.placeOf(row) + "the text is not UTF-8.");
        }
        const std::string first(trimmed(row.cells[columns[0]]));
        for (std::size_t i = 1; i < columns.size(); ++i, ++number) {
            const std::string other(trimmed(row.cells[columns[i]]));
            if (withoutLeadingSpace(first).empty() || withoutLeadingSpace(other).empty())
                ++report.emptyPairs;
            else
                pairs.push_back({number, {first, other}, {languages[0], languages[i]}});
            if (number % 16384 == 0)
                progress.report({"Reading the data", number});
        }
    }
    return report;
}

Translations holdOutTranslations(Translations& train, double fraction, std::size_t most,
                                 std::int64_t seed)
{
    std::vector<std::uint64_t> draws(train.size());
    std::ranges::transform(train, draws.begin(), [seed](const Translation& pair) {
        const Digest hash = digestOf(lettersOf(pair.texts[0]));
        std::string_view bytes(hash.data(), hash.size());
        return Random{seed, unpack<std::int64_t>(bytes)}.next();
    });
    std::vector<std::uint64_t> sorted = draws;
    std::ranges::sort(sorted);
    const std::size_t count = std::clamp<std::size_t>(
        std::llround(fraction * static_cast<double>(train.size())), 2, most);
    Translations held;
    Translations all = std::exchange(train, {});
    for (std::size_t i = 0; i < all.size(); ++i)
        (draws[i] <= sorted[std::min(count, all.size()) - 1] ? held : train)
            .push_back(std::move(all[i]));
    return held;
}

std::size_t dropShared(Translations& pairs, const Translations& others)
{
    std::unordered_set<std::string> seen;
    for (const Translation& other : others)
        seen.insert({lettersOf(other.texts[0]), lettersOf(other.texts[1])});
    return std::erase_if(pairs, [&](const Translation& pair) {
        return seen.contains(lettersOf(pair.texts[0])) || seen.contains(lettersOf(pair.texts[1]));
    });
}

} // namespace lathe

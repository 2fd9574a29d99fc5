#include "data/datasets/translations/translation_columns.h"

#include "base/error.h"
#include "base/strings.h"
#include "data/datasets/translations/language_names.h"
#include "data/datasets/translations/translations_version1.h"
#include "data/tables/cells/cells.h"
#include "data/tables/detection/text_columns.h"
#include "text/unicode.h"

#include <algorithm>
#include <regex>
#include <set>

// Header detection for tables of translations. The general detection weighs names against numbers,
// which such a table may lack, so this one also uses language names and the look of a sentence.
namespace lathe {
namespace {

/// Whether a cell looks like a column name: a few words, without final punctuation.
bool couldBeColumnName(std::string_view cell)
{
    return cell.empty() || (characterCount(cell) <= 40 && std::ranges::count(cell, ' ') <= 2 &&
                            (isWordCharacter(lastCharacter(cell).code) || cell.ends_with(')')));
}

bool isAsciiText(std::string_view cell)
{
    return std::ranges::all_of(cell, [](char byte) { return (byte & 0x80) == 0; });
}

bool hasUnderscore(std::string_view cell)
{
    return cell.find('_') != std::string_view::npos;
}

bool namesSentences(const std::string& cell, const TranslationFile& file)
{
    static const std::regex role("(left|right|source|target|src|tgt|sentence|text|anchor|positive|"
                                 "translation|translated|original|input|output)"
                                 "(text|sentence)?[12]?");
    return !languageOfColumn(cell).empty() ||
           std::ranges::count(file.languages, languageKey(cell), languageKey) > 0 ||
           std::regex_match(looseKey(cell), role);
}

/// Whether a column's first cell has a trait of names that over 80% of the cells below it lack.
bool standsOut(const TablePreview& sample, std::size_t column)
{
    return std::ranges::any_of(
        std::array{couldBeColumnName, isAsciiText, hasUnderscore}, [&](const auto& hasTrait) {
            const auto alike = std::ranges::count_if(
                sample.rows, [&](const auto& row) { return hasTrait(trimmed(row[column])); });
            return hasTrait(sample.layout.columns[column]) && alike * 5 < std::ssize(sample.rows);
        });
}

/// Evidence on whether a table's first row is a header. The sample is read as if it were one.
struct FirstRowEvidence {
    bool hasNumber = false;      ///< a number above a column of numbers
    bool namesIds = false;       ///< a word above numbers or codes, or a gap above an index
    bool namesLabels = false;    ///< a word above labels that is none of them
    bool hasSentence = false;    ///< a sentence above a column of text
    bool hasOddCell = false;     ///< a cell for which standsOut() holds
    bool countsColumns = true;   ///< 0, 1 and so on, as pandas names columns
    std::set<std::string> names; ///< language names, or words such as "source"

    FirstRowEvidence(const TablePreview& sample, const TranslationFile& file)
    {
        TablePreview unnamed = sample;
        std::ranges::fill(unnamed.layout.columns, "");
        const std::vector<ColumnContent> contents = contentsOf(unnamed);
        std::size_t texts = 0;
        for (std::size_t column = 0; column < contents.size(); ++column) {
            const std::string& cell = sample.layout.columns[column];
            if (contents[column] == ColumnContent::Values) {
                const bool isIndex = column == 0 && isNumber(sample.rows[0][0]);
                hasNumber = hasNumber || isNumber(cell);
                namesIds = namesIds || (cell.empty() ? isIndex : isName(cell));
            } else if (contents[column] == ColumnContent::Codes && isName(cell) && !isCode(cell)) {
                namesIds = true;
            } else if (contents[column] != ColumnContent::Codes) {
                namesLabels =
                    namesLabels || (contents[column] == ColumnContent::Labels &&
                                    std::ranges::none_of(sample.rows, [&](const auto& row) {
                                        return row[column] == cell;
                                    }));
                hasSentence = hasSentence || !couldBeColumnName(cell);
                hasOddCell = hasOddCell || standsOut(sample, column);
                countsColumns = cell == std::to_string(texts++) && countsColumns;
                if (couldBeColumnName(cell) && namesSentences(cell, file))
                    names.insert(looseKey(cell));
            }
        }
        countsColumns = countsColumns && texts > 1;
    }

    static bool isName(std::string_view cell)
    {
        const bool isNumberSign = columnKey(cell) == "no"; // which would pass for a flag
        return (isNumberSign || !isValue(cell)) &&
               cell.find_first_not_of("0123456789 +-./:") != cell.npos;
    }
};

struct TranslationHeader {
    bool isThere = false;
    bool isCertain = true;
    std::vector<std::string> firstRow;
};

TranslationHeader findTranslationHeader(const TranslationFile& file)
{
    if (std::ranges::any_of(file.columns, [](const ColumnRef& column) {
            const auto* name = std::get_if<std::string>(&column);
            return name != nullptr && !isNumber(*name);
        }))
        return {true};
    TableHints hints = file.hints;
    hints.header = "yes";
    hints.knownColumns = file.languages;
    const TablePreview sample = previewTable(file.path, hints, contentSampleRows);
    if (sample.rows.empty())
        return {};
    const FirstRowEvidence row(sample, file);
    if (row.hasNumber && !row.namesIds)
        return {};
    const bool namesOthers = row.namesIds || (row.namesLabels && !row.names.empty());
    if (row.names.size() >= 2 || row.countsColumns || (namesOthers && !row.hasSentence))
        return {true};
    const bool doubtful =
        row.namesIds || (!row.hasSentence && (row.hasOddCell || !row.names.empty()));
    return {doubtful && !row.hasSentence, !doubtful, sample.layout.columns};
}

TableHints hintsWithHeader(const TranslationFile& file, bool mayAsk)
{
    if (file.hints.header != "auto")
        return file.hints;
    if (file.hints.rules == DataRules::Version1)
        return version1::translationHints(file);
    const TranslationHeader header = findTranslationHeader(file);
    if (mayAsk && !header.isCertain)
        throw InputError(
            msg("The first row of %1, %2, could be a header or a translation. Set data.header.",
                file.path, quotedList(header.firstRow)),
            "data.header",
            header.isThere ? std::vector<std::string>{"yes", "no"}
                           : std::vector<std::string>{"no", "yes"});
    TableHints hints = file.hints;
    hints.header = header.isThere ? "yes" : "no";
    if (header.isThere)
        hints.knownColumns = file.languages;
    return hints;
}

} // namespace

TableHints likelyTranslationHints(const TranslationFile& file)
{
    return hintsWithHeader(file, false);
}

TableHints translationHints(const TranslationFile& file)
{
    return hintsWithHeader(file, true);
}

} // namespace lathe

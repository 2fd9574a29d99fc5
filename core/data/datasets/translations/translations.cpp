#include "data/datasets/translations/translations.h"

#include "base/error.h"
#include "base/numbers.h"
#include "base/strings.h"
#include "data/datasets/trained_inputs.h"
#include "data/tables/detection/text_columns.h"
#include "system/memory_limit.h"
#include "text/unicode.h"

#include <algorithm>
#include <span>

namespace lathe {
namespace {

std::int64_t differentSentences(std::span<const Translation> pairs, std::size_t side)
{
    std::vector<std::uint64_t> keys(pairs.size());
    std::ranges::transform(pairs, keys.begin(),
                           [side](const Translation& pair) { return pair.keys[side]; });
    std::ranges::sort(keys);
    return std::unique(keys.begin(), keys.end()) - keys.begin();
}

/// Refuses a file with only a few distinct values on one side. Retrieval among a few labels would
/// be easy, and would say nothing about sentences.
void refuseLabelsAsTranslations(const Path& file, std::span<const Translation> pairs)
{
    const std::array counts{differentSentences(pairs, 0), differentSentences(pairs, 1)};
    const std::size_t fewer = counts[0] < counts[1] ? 0 : 1;
    if (!pairs.empty() &&
        counts[fewer] * static_cast<std::int64_t>(labelRepeatFactor) <= counts[1 - fewer])
        throw InputError(
            msg("%1 pairs %2 with only %3, such as %4. Those are labels, not translations.", file,
                countOf(counts[1 - fewer], "sentence"), countOf(counts[fewer], "value"),
                inQuotes(pairs[0].texts[fewer])));
}

} // namespace

std::string lettersOf(std::string_view text, DataRules rules)
{
    const NormalForm form = rules == DataRules::Version1 ? NormalForm::Nfc : NormalForm::Nfkc;
    std::string letters;
    forEachCharacter(toLowerCase(toNormalForm(text, form)), [&](Character character) {
        if (isWordCharacter(character.code))
            letters += character.bytes;
    });
    return letters.empty() ? std::string(text) : letters;
}

std::uint64_t sentenceKey(std::string_view text, DataRules rules)
{
    return inputKey(lettersOf(text, rules));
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
    const TablePreview sample = previewTable(file.path, hints, contentSampleRows);
    if (sample.rows.empty())
        throw InputError(msg("%1 has no rows.", file.path));
    const std::vector<std::size_t> columns = sentenceColumns(table, file, sample);
    Report report{table.layout(), columnLanguages(table, file, columns), columns};
    std::vector<std::size_t> languages(columns.size());
    std::ranges::transform(report.languages, languages.begin(),
                           [this](const std::string& name) { return placeOf(name); });
    const std::size_t pairsBefore = pairs.size();
    std::int64_t number = pairs.empty() ? 0 : pairs.back().row + 1;
    std::int64_t rows = 0;
    std::int64_t lostRows = 0;
    const auto textIn = [&](const Record& row, std::size_t column) {
        const std::string_view text = trimmed(row.cells[column]);
        if (!table.layout().isText() && validUtf8Length(text) < text.size())
            throw InputError(msg("%1: the text is not UTF-8.", table.placeOf(row)));
        return std::string(withoutLeadingSpace(text).empty() ? "" : text);
    };
    for (Record row; table.next(row); ++rows) {
        const std::string first = textIn(row, columns[0]);
        const std::uint64_t firstKey = sentenceKey(first, hints.rules);
        const std::size_t count = pairs.size();
        for (std::size_t i = 1; i < columns.size(); ++i, ++number) {
            const std::string other = textIn(row, columns[i]);
            if (first.empty() || other.empty()) {
                ++report.emptyPairs;
                continue;
            }
            pairs.push_back({number,
                             {first, other},
                             {languages[0], languages[i]},
                             {firstKey, sentenceKey(other, hints.rules)}});
            m_bytes += 4 * sizeof(Translation) + 2 * (first.size() + other.size());
        }
        lostRows += pairs.size() == count ? 1 : 0;
        if (hints.rules == DataRules::Current)
            requireMemoryFor(file.path, rows + 1, m_bytes);
        if (rows % 16384 == 0)
            progress.report({msg("Reading the data"), number});
    }
    if (hints.rules == DataRules::Version1)
        return report;
    if (lostRows * 2 > rows)
        throw InputError(msg("%1 lacks a sentence or its translation in %2 of %3. Set data.columns "
                             "if the sentences are in other columns, or remove those rows.",
                             file.path, lostRows, countOf(rows, "row")));
    refuseLabelsAsTranslations(file.path, std::span(pairs).subspan(pairsBefore));
    return report;
}

} // namespace lathe

#pragma once

#include "data/datasets/translations/translation_columns.h"

namespace lathe {

/// A translation pair: a row's sentence in the first column, and that in one of the others.
struct Translation {
    std::int64_t row = 0; ///< the pair's number, from 0, across all files of a split
    std::array<std::string, 2> texts;
    std::array<std::size_t, 2> languages{};
    std::array<std::uint64_t, 2> keys{}; ///< the sentenceKey() of each text
    bool overlapsTraining = false;       ///< a held-out pair that has a training sentence
};

using Translations = std::vector<Translation>;

/// Normalizes a sentence for comparison: lower case, without spaces or punctuation, and in NFKC,
/// which folds characters such as full-width letters. DataRules::Version1 uses NFC.
std::string lettersOf(std::string_view text, DataRules rules);
/// The inputKey() of lettersOf(text). Sentences with equal keys count as the same sentence.
std::uint64_t sentenceKey(std::string_view text, DataRules rules);

/// Reads files of translations, and numbers their languages in order of appearance.
class TranslationReader {
public:
    /// How one file was read.
    struct Report {
        TableLayout layout;
        std::vector<std::string> languages;
        std::vector<std::size_t> columns;
        std::int64_t emptyPairs = 0; ///< pairs left out because a side has no text
    };

    /// Appends a file's pairs to `pairs`. Throws InputError, with the file and line, for a bad row.
    /// Also refuses a file in which most rows give no pair, or that pairs its sentences with
    /// labels.
    Report read(const TranslationFile& file, Translations& pairs, const Progress& progress);
    const std::vector<std::string>& languages() const { return m_languages; }

private:
    std::size_t placeOf(const std::string& language);

    std::vector<std::string> m_languages;
    std::uint64_t m_bytes = 0; ///< estimated memory to train on all pairs read so far
};

} // namespace lathe

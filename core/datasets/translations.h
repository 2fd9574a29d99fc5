#pragma once

#include "tables/table_reader.h"

namespace lathe {

/// A table with the same sentence in several columns.
struct TranslationFile {
    Path path;
    TableHints hints;
    std::vector<std::string> languages; ///< of the columns; none to take them from the file
    std::vector<ColumnRef> columns;     ///< none for the first, one for each language
};

/// A sentence of a file's first column, and that of one of its others.
struct Translation {
    std::int64_t row = 0; ///< from 0, counted on through the files of a split
    std::array<std::string, 2> texts;
    std::array<std::size_t, 2> languages{};
};

using Translations = std::vector<Translation>;

/// Reads files of translations, and numbers their languages as it meets them.
class TranslationReader {
public:
    /// What was found in one file.
    struct Report {
        TableLayout layout;
        std::vector<std::string> languages;
        std::vector<std::size_t> columns;
        std::int64_t emptyPairs = 0; ///< left out, since a side has no text
    };

    /// Appends to `pairs`. Throws InputError with the file and the line.
    Report read(const TranslationFile& file, Translations& pairs, const Progress& progress);
    const std::vector<std::string>& languages() const { return m_languages; }

private:
    std::size_t placeOf(const std::string& language);

    std::vector<std::string> m_languages;
};

/// The hints that find the header, if there is one. Sentences look like names too often, so the
/// first row is one only if it names languages or columns.
TableHints translationHints(const TranslationFile& file);

/// The two codes in a name such as "train.en-ja.tsv", or none.
std::vector<std::string> languagesInName(const Path& file);

/// Moves about `fraction` of the pairs, and at most about `most`, out of `train`. Pairs with the
/// same first sentence stay together.
Translations holdOutTranslations(Translations& train, double fraction, std::size_t most,
                                 std::int64_t seed);

/// Removes the pairs that share a sentence with `others`, whatever its case, spaces and
/// punctuation, and gives their number.
std::size_t dropShared(Translations& pairs, const Translations& others);

} // namespace lathe

#pragma once

#include "data/tables/table_reader.h"

// Where the sentences are in a table of translations: its header, its columns and their languages.
namespace lathe {

/// A table with the same sentence in several columns.
struct TranslationFile {
    Path path;
    TableHints hints;
    std::vector<std::string> languages; ///< one per column; empty to detect them
    std::vector<ColumnRef> columns;     ///< empty to detect them
};

/// The file's table hints, with the best guess at whether it has a header. For previews.
TableHints likelyTranslationHints(const TranslationFile& file);
/// The file's table hints, with its header detected. Throws an InputError that asks for data.header
/// when the first row could be either a header or a translation.
TableHints translationHints(const TranslationFile& file);

/// The sentence columns: those that the job names, else those named after its languages, else the
/// only ones with text. Throws an InputError that asks for data.columns when that is ambiguous.
/// `sample` is the start of `table`.
std::vector<std::size_t> sentenceColumns(const TableReader& table, const TranslationFile& file,
                                         const TablePreview& sample);

/// The language of each of `columns`: from the job, else the header, else the codes in the file's
/// name, else "column N".
std::vector<std::string> columnLanguages(const TableReader& table, const TranslationFile& file,
                                         const std::vector<std::size_t>& columns);

} // namespace lathe

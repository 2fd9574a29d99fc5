#pragma once

#include "data/datasets/translations/translations.h"

// How a run with DataRules::Version1 detects and splits its translations. Its config.yaml does not
// record the result, so it needs these functions to resume on the same rows. No other run uses
// them.
namespace lathe::version1 {

/// The file's table hints. The first row counts as a header only if it names languages or columns.
TableHints translationHints(const TranslationFile& file);

/// The sentence columns: those named after the job's languages, else the first that are not all
/// numbers.
std::vector<std::size_t> sentenceColumns(const TranslationFile& file, const TablePreview& sample);

/// Moves about `count` pairs out of `train`, by a seeded hash of their first sentence.
Translations holdOutTranslations(Translations& train, std::int64_t count, std::int64_t seed);

} // namespace lathe::version1

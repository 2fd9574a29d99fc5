#pragma once

#include "data/corpus/text_source.h"

// Detects which column of a text source holds the text.
namespace lathe {

/// The source's table hints, plus the column names that mark a first row as a header.
TableHints hintsForText(const TextSource& source);

/// Whether a file is read as plain lines, with no separator and no header.
bool isPlainText(const TableLayout& layout);

/// The index of the text column: the one that the source names, else the one called text, sentence
/// or content, else the only one with text. Throws an InputError that asks for data.text when that
/// leaves none or several.
std::size_t textColumnOf(const TableReader& table, const TextSource& source);

/// The choices to offer for data.text: the table's columns, with the most text first.
std::vector<std::string> textColumnChoices(const TableReader& table, const TextSource& source);

} // namespace lathe

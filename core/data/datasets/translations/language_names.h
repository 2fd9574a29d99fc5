#pragma once

#include "base/files.h"

#include <vector>

namespace lathe {

/// One key for all names of a language: "fr", "fra", "French" and "Français" all give "fr". An
/// unknown name gives its looseKey().
std::string languageKey(std::string_view name);

/// The code of the language in a column's name, such as "de", "pt_BR", "text_fr" or "English
/// sentence". Empty when it names none.
std::string languageOfColumn(std::string_view name);

/// The two language codes in a file name such as "train.en-ja.tsv", or none.
std::vector<std::string> languagesInName(const Path& file);

} // namespace lathe

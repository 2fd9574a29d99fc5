#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lathe {

/// The words of an identifier in lower case, whatever its style: "val/WordErrorRate" and
/// "VAL_WORD_ERROR_RATE" both give val, word, error, rate. Digits stay with the letters before
/// them.
std::vector<std::string> wordsOfName(std::string_view name);

/// Whether `word` is in `list`, a string of space-separated words.
bool isListed(std::string_view word, std::string_view list);

/// Whether `text` has one of the lower-case `parts` anywhere in it, in any case.
bool containsAnyOf(std::string_view text, std::initializer_list<std::string_view> parts);

} // namespace lathe

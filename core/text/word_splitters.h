#pragma once

#include "text/pattern.h"

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lathe {

using Words = std::vector<std::string>;

/// Appends the words of `text`; no token crosses a word. `first` is set at the start of the input.
using WordSplitter = std::function<void(std::string_view text, bool first, Words& words)>;

/// Splits at white space, which is dropped.
WordSplitter spaceSplitter();
/// Splits at white space and around each punctuation mark.
WordSplitter bertSplitter();
/// Splits into runs of word characters and runs of other visible characters.
WordSplitter wordClassSplitter();

/// What patternSplitter() does with the delimiters: Hugging Face's SplitDelimiterBehavior.
enum class Matches { Removed, Isolated, EndWords, StartWords, InRuns };

/// Splits at a pattern's matches, or with `invert` at what lies between them.
WordSplitter patternSplitter(const Pattern& pattern, Matches matches, bool invert);

/// Where a sentencepiece tokenizer adds a space marker that the text does not have.
enum class Prepend { Always, First, Never };

/// Writes spaces as `marker`, and with `split` starts a word at each.
WordSplitter metaspaceSplitter(const std::string& marker, Prepend prepend, bool split);

/// Splits into words as GPT-2 does, with each byte written as one printable character.
WordSplitter byteLevelSplitter(bool addPrefixSpace, bool split);
/// The byte that a character from byteLevelSplitter() stands for.
std::optional<char> byteOfPrintable(char32_t code);

} // namespace lathe

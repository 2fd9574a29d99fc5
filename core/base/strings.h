#pragma once

#include "base/message.h"

#include <string>
#include <string_view>
#include <vector>

namespace lathe {

/// `text` without ASCII white space at either end.
std::string_view trimmed(std::string_view text);
/// `text` in lower case. Only ASCII letters change, whatever the locale.
std::string lowered(std::string_view text);
std::string joined(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string> splitAt(std::string_view text, char separator);
std::string replaced(std::string_view text, std::string_view old, std::string_view replacement);
/// The number of code points in UTF-8 text.
std::size_t characterCount(std::string_view text);

/// Users' text for a message: in single quotes, on one line, and cut when it is long.
std::string inQuotes(std::string_view text);
/// Lists the first 12 texts, each inQuotes(), and says how many more there are.
Message quotedList(std::vector<std::string> texts);

/// The text with control characters written as escapes, so that it cannot steer a terminal.
std::string printable(std::string_view text);

/// A program's output without ANSI escapes, keeping only the last version of a redrawn line.
std::string asOnTerminal(std::string_view output);

/// The candidate that the fewest edits turn `text` into, or "" when there are no candidates.
std::string nearest(std::string_view text, const std::vector<std::string>& candidates);

/// One CSV cell, quoted where needed, that a spreadsheet will not take for a formula.
std::string csvText(std::string_view text);

/// `text` as one word for a POSIX shell, quoted where needed.
std::string shellWord(std::string_view text);

} // namespace lathe

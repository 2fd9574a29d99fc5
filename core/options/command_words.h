#pragma once

#include "base/json.h"
#include <map>
#include <set>

namespace lathe {

/// Cuts a line at spaces outside quotes, as a shell would, but expands nothing. Throws InputError
/// for an open quote, and for a word such as | or > that only a shell understands.
std::vector<std::string> splitCommand(std::string_view line);
/// A line that splitCommand() cuts into these words.
std::string commandLine(const std::vector<std::string>& words);

/// A parameter's name has letters, digits, _, - and ., and starts with a letter or _.
bool isParameterName(std::string_view name);

/// Fills in the placeholders, such as {lr}, in a command's words.
class Placeholders {
public:
    explicit Placeholders(std::map<std::string, std::string> values) : m_values(std::move(values))
    {
    }

    /// {{lr}} gives {lr}, and braces around anything but a name stay. A value is never searched
    /// for placeholders itself. Throws InputError for an unknown name.
    std::string fill(std::string_view word);
    bool wasUsed(const std::string& name) const { return m_used.contains(name); }

private:
    std::map<std::string, std::string> m_values;
    std::set<std::string> m_used;
};

} // namespace lathe

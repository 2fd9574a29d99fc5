#include "options/command_words.h"
#include "base/strings.h"
#include <algorithm>
#include <array>

namespace lathe {
namespace {

/// Takes one word off the front of `line`.
std::string takeCommandWord(std::string_view& line)
{
    std::string word;
    char quote = 0;
    for (; !line.empty() && (quote != 0 || !trimmed(line.substr(0, 1)).empty());
         line.remove_prefix(1)) {
        const char next = line.front();
        if (next == '\\' && line.size() > 1 &&
            (quote == 0 || (quote == '"' && (line[1] == '"' || line[1] == '\\')))) {
            line.remove_prefix(1);
            word += line.front();
        } else if (next == quote) {
            quote = 0;
        } else if (quote == 0 && (next == '"' || next == '\'')) {
            quote = next;
        } else {
            word += next;
        }
    }
    if (quote != 0)
        throw InputError(msg("The command has a %1 that is not closed.", quote));
    return word;
}

InputError missingParameter(const std::string& name)
{
    return InputError(msg("The command has {%1}, but there is no parameter of that name. Add it, "
                          "or write {{%2}} to pass it on.",
                          name, name),
                      "parameters");
}

} // namespace

std::vector<std::string> splitCommand(std::string_view line)
{
    constexpr std::array operators{"|", "||", "&", "&&", ";", "<", ">", ">>", "2>", "2>&1", "&>"};
    std::vector<std::string> words;
    for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
        const std::string_view before = line;
        const std::string word = takeCommandWord(line);
        const std::string_view typed = before.substr(0, before.size() - line.size());
        if (std::ranges::count(operators, typed) > 0)
            throw InputError(msg("The command runs without a shell, so %1 means nothing. Put it in "
                                 "a script, or in quotes to pass it on.",
                                 inQuotes(typed)));
        if (typed != "\\")
            words.push_back(word);
    }
    return words;
}

std::string commandLine(const std::vector<std::string>& words)
{
    std::vector<std::string> quoted;
    for (const std::string& word : words) {
        const std::string bare = replaced(replaced(word, "{", "_"), "}", "_");
        quoted.push_back(shellWord(bare) == bare ? word : shellWord(word));
    }
    return joined(quoted, " ");
}

bool isParameterName(std::string_view name)
{
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
    const std::string lower = lowered(name);
    return lower.find_first_of(letters) == 0 &&
           lower.find_first_not_of(std::string(letters) + "0123456789-.") == std::string::npos;
}

std::string Placeholders::fill(std::string_view word)
{
    std::string filled;
    while (!word.empty()) {
        const std::size_t braces = word.starts_with("{{") ? 2 : word.starts_with('{') ? 1 : 0;
        const std::size_t end = braces == 0 ? word.npos : word.find_first_of("{}", braces);
        const bool closed =
            end != word.npos && word.substr(end, braces) == std::string(braces, '}');
        const std::string name(closed ? word.substr(braces, end - braces) : "");
        if (!isParameterName(name)) {
            filled += word.front();
            word.remove_prefix(1);
            continue;
        }
        if (braces == 1 && !m_values.contains(name))
            throw missingParameter(name);
        filled += braces == 1 ? m_values.at(*m_used.insert(name).first) : "{" + name + "}";
        word.remove_prefix(end + braces);
    }
    return filled;
}

} // namespace lathe

#include "data/tables/table_parts.h"

#include "base/strings.h"
#include "data/tables/file_setting.h"

#include <algorithm>
#include <fnmatch.h>
#include <set>

namespace lathe {
namespace {

constexpr std::size_t mostMemberChoices = 30;

/// A glob that matches a part and its siblings: * replaces each number, each partition value, and
/// the random letters that Spark and Arrow put in names.
std::string patternOf(const std::string& name)
{
    Path pattern;
    for (const Path& step : Path(name).parent_path()) {
        const std::size_t equals = step.native().find('=');
        pattern /= equals == std::string::npos ? step.native()
                                               : step.native().substr(0, equals).append("=*");
    }
    const std::string file = Path(name).filename();
    std::string general;
    for (std::size_t at = 0; at < file.size();) {
        const auto runOf = [&](const char* letters) {
            return std::min(file.find_first_not_of(letters, at), file.size()) - at;
        };
        const std::size_t hexadecimal = runOf("0123456789abcdef-");
        const std::size_t run = hexadecimal >= 16 ? hexadecimal : runOf("0123456789");
        general += run == 0 ? file[at] : '*';
        at += std::max<std::size_t>(run, 1);
    }
    return pattern / general;
}

/// A key made of a part's folder, its suffix, and the split that it is named after. Files whose
/// keys differ are not parts of one table.
std::string kindOfPart(const std::string& name)
{
    const Path pattern = patternOf(name);
    std::string kind = (pattern.parent_path() / pattern.extension()).string();
    std::string word;
    for (const char letter : lowered(name) + ".") {
        static const std::set<std::string> splits{"train", "training", "test",       "testing",
                                                  "valid", "val",      "validation", "dev",
                                                  "eval",  "holdout"};
        if (letter >= 'a' && letter <= 'z')
            word += letter;
        else if (const std::string whole = std::exchange(word, {}); splits.contains(whole))
            kind.append("/").append(whole);
    }
    return kind;
}

std::vector<TablePart> partsNamed(const std::vector<TablePart>& parts, const std::string& member)
{
    const std::string pattern =
        replaced(replaced(replaced(member, "\\", "\\\\"), "[", "\\["), "?", "\\?");
    std::vector<TablePart> named;
    // The member is tried as a file's path, then as a folder, then as a name in any folder.
    for (const std::string& each : {pattern, pattern + "/*", "*/" + pattern}) {
        std::ranges::copy_if(parts, std::back_inserter(named), [&](const TablePart& part) {
            return fnmatch(each.c_str(), part.name.c_str(), 0) == 0;
        });
        if (!named.empty())
            break;
    }
    return named;
}

/// The choices for data.member: each file's name, or one glob for files that are named alike.
std::vector<std::string> memberChoices(const std::vector<TablePart>& parts)
{
    std::vector<std::string> patterns;
    std::vector<std::string> choices;
    for (const TablePart& part : parts) {
        const std::string pattern = patternOf(part.name);
        const auto known = std::ranges::find(patterns, pattern);
        if (known != patterns.end()) {
            choices[static_cast<std::size_t>(known - patterns.begin())] = pattern;
        } else if (patterns.size() < mostMemberChoices) {
            patterns.push_back(pattern);
            choices.push_back(part.name);
        }
    }
    return choices;
}

} // namespace

std::vector<TablePart> chooseParts(std::vector<TablePart> parts, const Path& container, bool isZip,
                                   const TableHints& hints)
{
    if (parts.empty())
        throw InputError(msg("%1 holds no file with rows.", container));
    const FileSetting setting(hints.member, container);
    const auto areAlikeIn = [&](std::string (*trait)(const std::string&)) {
        const std::string first = trait(parts[0].name);
        return std::ranges::all_of(parts, [&](const auto& p) { return trait(p.name) == first; });
    };
    const auto question = [&](const Message& message) {
        std::vector<std::string> choices = memberChoices(parts);
        if (choices.size() > 1 && areAlikeIn(kindOfPart))
            choices.emplace_back("*");
        for (std::string& choice : choices)
            choice = hints.isOnlyFile ? choice : setting.with(choice);
        return InputError(message, "data.member", choices);
    };
    // A folder is usually one table, but a zip is as often a bundle of different tables.
    const bool areParts = areAlikeIn(kindOfPart) && (!isZip || areAlikeIn(patternOf));
    std::vector<TablePart> named;
    if (!setting.value().empty())
        named = partsNamed(parts, setting.value());

    if (!named.empty())
        parts = std::move(named);
    else if (!setting.value().empty() && (!areParts || setting.isOwn() || hints.isOnlyFile))
        throw question(msg("%1 holds no file called %2. Set data.member to one that it holds.",
                           container, inQuotes(setting.value())));
    else if (!areParts && !hints.asks)
        parts = partsNamed(parts, memberChoices(parts)[0]);
    else if (!areParts)
        throw question(
            msg("%1 holds %2, which may be different tables. Set data.member to the one to read.",
                container, quotedList(memberChoices(parts))));
    if (parts.size() > maxParts)
        throw InputError(msg(
            "%1 has more than %2 parts, which is the most that a table may have. Save it in fewer.",
            container, maxParts));
    return parts;
}

} // namespace lathe

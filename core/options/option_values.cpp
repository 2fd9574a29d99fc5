#include "options/option.h"

#include "base/numbers.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "data/tables/cells/cells.h"
#include "models/hub/hub.h"
#include "options/job_paths.h"
#include "options/named_files.h"
#include "options/scheduler_options.h"

#include "options/command_words.h"
#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

constexpr std::size_t maxCommandParameters = 1000;

// Each converter below returns null for a value that the option does not take.

Json numberValue(const OptionInfo& option, const Json& value, const std::string& text)
{
    const auto number = value.is_number() ? value.get<double>() : parseNumber(trimmed(text));
    if (!number || !(*number >= option.least && *number <= option.most))
        return {};
    if (option.kind == OptionInfo::Kind::Number)
        return *number;
    return std::trunc(*number) == *number ? Json(static_cast<std::int64_t>(*number)) : Json();
}

Json choiceValue(const OptionInfo& option, const Json& value, const std::string& text)
{
    const std::string name = !value.is_boolean() ? lowered(text) : value == true ? "yes" : "no";
    return std::ranges::count(option.choices, name) > 0 ? Json(name) : Json();
}

Json modelValue(const std::string& text, const Path& base)
{
    const Path folder = givenPath(text, base);
    return isHubName(text) && !pathExists(folder) ? text : folder.string();
}

Json listValue(const Json& value, const std::string& text, bool positions)
{
    if (!value.is_array())
        return Json::array({positions && value.is_number_integer() ? value : Json(text)});
    Json list = Json::array();
    for (const Json& item : value) {
        if (!item.is_string() && !(positions && item.is_number_integer()))
            return {};
        list.push_back(item);
    }
    return list;
}

Json integersValue(const OptionInfo& option, const Json& value, const std::string& text)
{
    Json list = Json::array();
    for (const Json& item : value) { // a single value is its own only item
        if (list.emplace_back(numberValue(option, item, value.is_array() ? "" : text)).is_null())
            return {};
    }
    return list;
}

bool isCommandText(const Json& value)
{
    return value.is_string() && value.get_ref<const std::string&>().find('\0') == std::string::npos;
}

Json wordsValue(const Json& value, const std::string& text)
{
    Json words = value.is_structured() ? value : Json(splitCommand(text));
    if (!words.is_array() || words.empty() || words.front() == Json(""))
        return {};
    for (Json& word : words) {
        // To YAML, {lr} without quotes is a mapping.
        if (word.is_object() && word.size() == 1 && word.front().is_null())
            word = "{" + word.begin().key() + "}";
    }
    return std::all_of(words.begin(), words.end(), isCommandText) ? words : Json();
}

Json parametersValue(const Json& value)
{
    if (!value.is_object())
        return {};
    if (value.size() > maxCommandParameters)
        throw InputError(msg("A command has at most %1 parameters.", maxCommandParameters));
    for (const auto& [name, text] : value.items()) {
        if (!isParameterName(name))
            throw InputError(msg("%1 cannot be a parameter. A name starts with a letter, and has "
                                 "letters, digits, _, - and . only.",
                                 inQuotes(maskedText(name))));
        if (!isCommandText(text))
            throw InputError(msg("The parameter %1 must have one value. Put it in quotes.", name));
    }
    return value;
}

Json convertedValue(const OptionInfo& option, const Json& value, const std::string& text,
                    const Path& base)
{
    using enum OptionInfo::Kind;

    if (option.kind == NamedFiles)
        return blaming(option.key, [&] { return namedFilesValue(value, base); });
    if (option.key == slurmKey)
        return blaming(option.key, [&] { return slurmOptionsValue(value); });
    if (option.kind == Command || option.kind == Parameters)
        return blaming(option.key, [&] {
            return option.kind == Command ? wordsValue(value, text) : parametersValue(value);
        });
    if (value.is_object() || (value.is_array() && !option.takesList()) ||
        text.find('\0') != text.npos)
        return {};
    switch (option.kind) {
    case Integer:
    case Number:
        return numberValue(option, value, text);
    case Flag:
        return parseFlag(text) ? Json(*parseFlag(text)) : Json();
    case Choice:
        return choiceValue(option, value, text);
    case File:
    case Folder:
        return givenPath(text, base).string();
    case Model:
        return modelValue(text, base);
    case Column:
        return value.is_number_integer() ? value : Json(text);
    case Columns:
    case Names:
        return listValue(value, text, option.kind == Columns);
    case Integers:
        return integersValue(option, value, text);
    case Text:
    case NamedFiles:
    case Command:
    case Parameters:
        break;
    }
    return text;
}

} // namespace

Json checkedValue(const OptionInfo& option, const Json& value, const std::string& spelling,
                  const Path& base)
{
    const std::string text = value.is_string()                           ? value.get<std::string>()
                             : value.is_primitive() && !spelling.empty() ? spelling
                                                                         : dumpJson(value, -1);
    Json result = convertedValue(option, value, text, base);
    if (result.is_null())
        throw InputError(msg("%1 must be %2, but it is %3.", option.key, option.expectation(),
                             inQuotes(maskedText(text))),
                         option.key);
    return result;
}

} // namespace lathe

#include "options/option.h"

#include "base/numbers.h"
#include "base/strings.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

template <typename Value>
Json fieldToJson(const Value& value)
{
    return value;
}

Json fieldToJson(const Path& path)
{
    return path.empty() ? Json() : Json(path.string());
}

Json fieldToJson(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

Json fieldToJson(const std::vector<std::string>& texts)
{
    return texts.empty() ? Json() : Json(texts); // an empty word of a command stays
}

Json fieldToJson(const ColumnRef& column)
{
    return std::visit([](const auto& held) { return Json(held); }, column);
}

template <typename Value>
Json fieldToJson(const std::optional<Value>& value)
{
    return value ? fieldToJson(*value) : Json();
}

template <typename Value>
Json fieldToJson(const std::vector<Value>& values)
{
    Json list;
    for (const Value& value : values)
        list.push_back(fieldToJson(value));
    return list;
}

template <typename Value>
void fieldFromJson(const Json& json, Value& value)
{
    value = json.get<Value>();
}

void fieldFromJson(const Json& json, ColumnRef& column)
{
    column = json.is_string() ? ColumnRef(json.get<std::string>()) : json.get<std::int64_t>();
}

template <typename Value>
void fieldFromJson(const Json& json, std::optional<Value>& value)
{
    fieldFromJson(json, value.emplace());
}

template <typename Value>
void fieldFromJson(const Json& json, std::vector<Value>& values)
{
    values.resize(json.size());
    for (std::size_t i = 0; i < values.size(); ++i)
        fieldFromJson(json[i], values[i]);
}

std::string limitText(double value)
{
    return value >= 1e5 ? formatFixed(value, 0) : formatNumber(value);
}

} // namespace

OptionInfo& OptionInfo::range(double from, double to)
{
    least = from;
    most = to;
    return *this;
}

OptionInfo& OptionInfo::oneOf(std::vector<std::string> names)
{
    kind = Kind::Choice;
    choices = std::move(names);
    return *this;
}

OptionInfo& OptionInfo::model(std::vector<std::string> suggestions)
{
    kind = Kind::Model;
    choices = std::move(suggestions);
    return changeable();
}

OptionInfo& OptionInfo::folder()
{
    kind = Kind::Folder;
    return *this;
}

OptionInfo& OptionInfo::required()
{
    isRequired = true;
    return *this;
}

OptionInfo& OptionInfo::optional()
{
    isOptional = true;
    return *this;
}

OptionInfo& OptionInfo::advanced()
{
    isAdvanced = true;
    return *this;
}

OptionInfo& OptionInfo::changeable()
{
    decidesResult = false;
    return *this;
}

bool OptionInfo::isVerbatim() const
{
    return kind == Kind::Text || kind == Kind::File || kind == Kind::Folder || kind == Kind::Model;
}

Message OptionInfo::expectation() const
{
    const std::string from = limitText(least);
    const std::string to = limitText(most);
    switch (kind) {
    case Kind::Integer:
        return least == most ? verbatim(from) : msg("a whole number from %1 to %2", from, to);
    case Kind::Number:
        return msg("a number from %1 to %2", from, to);
    case Kind::Flag:
        return msg("true or false");
    case Kind::Choice:
        return msg("one of %1", joined(choices, ", "));
    case Kind::File:
        return msg("a path");
    case Kind::Folder:
        return msg("a folder");
    case Kind::NamedFiles:
        return msg("paths, each under a name of its own");
    case Kind::Model:
        return msg("a folder or a hub name");
    case Kind::Command:
        return msg("a list of words, or a line of them");
    case Kind::Parameters:
        return msg("names, each with one value");
    case Kind::Column:
        return msg("a column's name or position");
    case Kind::Columns:
        return msg("a list of column names or positions");
    case Kind::Names:
        return msg("a list of names");
    case Kind::Integers:
        return msg("a list of whole numbers from %1 to %2", from, to);
    case Kind::Text:
        break;
    }
    return msg("text");
}

OptionInfo& OptionSet::add(std::string key, Field field, Message label, Message help)
{
    using enum OptionInfo::Kind;
    constexpr std::array kinds{Integer, Integer, Number,  Number, Flag,     Flag,      Text,
                               File,    Column,  Columns, Names,  Integers, NamedFiles};
    static_assert(kinds.size() == std::variant_size_v<Field>);

    m_fields.push_back(field);
    OptionInfo& info = m_infos.emplace_back(
        OptionInfo{std::move(key), std::move(label), std::move(help), kinds[field.index()]});
    info.defaultValue = std::visit([](const auto* value) { return fieldToJson(*value); }, field);
    info.isOptional = info.kind == File;
    // These say where content is found; the fingerprint hashes the content itself.
    if (info.kind == File || info.kind == NamedFiles || info.kind == Column ||
        info.kind == Columns || info.kind == Names)
        info.changeable();
    return info;
}

OptionInfo& OptionSet::info(const std::string& key)
{
    return *std::ranges::find(m_infos, key, &OptionInfo::key);
}

Json OptionSet::values() const
{
    Json result = Json::object();
    for (std::size_t i = 0; i < m_fields.size(); ++i) {
        Json value = std::visit([](const auto* held) { return fieldToJson(*held); }, m_fields[i]);
        if (!value.is_null())
            result[m_infos[i].key] = std::move(value);
    }
    return result;
}

void OptionSet::assignRules(DataRules rules) const
{
    for (DataRules* field : m_rules)
        *field = rules;
}

void OptionSet::assign(const Json& values) const
{
    for (std::size_t i = 0; i < m_fields.size(); ++i) {
        if (const auto given = values.find(m_infos[i].key); given != values.end())
            std::visit([&](auto* field) { fieldFromJson(*given, *field); }, m_fields[i]);
    }
}

} // namespace lathe

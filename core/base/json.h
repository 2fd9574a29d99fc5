#pragma once

#include "base/error.h"
#include "base/files.h"

#include <nlohmann/json.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace lathe {

/// A JSON or YAML value. Keys keep their order, and finding one takes linear time.
using Json = nlohmann::ordered_json;

inline constexpr int maxValueDepth = 64;

/// Throws InputError for bad syntax and for nesting beyond maxValueDepth. `origin` names the text
/// in that error: a path, a string or a Message.
Json parseJson(std::string_view text, const MessageArgument& origin);
Json readJsonFile(const Path& path);
/// Like readJsonFile(), but gives null for a file that is missing or damaged.
Json readJsonIfWhole(const Path& path);

/// Bytes that are not UTF-8 come out as U+FFFD. A negative indent gives one line.
std::string dumpJson(const Json& value, int indent = 2);
void writeJsonFile(const Path& path, const Json& value, Sync sync = Sync::Yes);

/// The error for a stored file that lacks a field, or has one of the wrong type.
InputError damagedValue(const Path& origin, const Json::exception& error);

/// Refuses a stored value unless its "version" is between 1 and `newest`.
void requireVersion(const Json& value, int newest, const Path& origin);

/// A message as run folders store it: plain text if it is verbatim, else its key and arguments.
Json messageAsJson(const Message& message);
/// Throws Json::exception for a value of another shape.
Message messageFromJson(const Json& value);

/// A number as JSON. JSON has no NaN or infinity, so those become "nan", "inf" and "-inf".
Json numberOrWord(double value);

template <typename Value>
Json valueOrNull(const std::optional<Value>& value)
{
    return value ? Json(*value) : Json();
}

} // namespace lathe

#pragma once

#include "base/json.h"

#include <map>
#include <string>

namespace lathe {

/// A YAML text as plain values, with aliases and merge keys applied.
struct YamlDocument {
    /// Where a value is in the YAML text, and how it is written there.
    struct Source {
        int line = 0;     ///< from 1
        std::string text; ///< a scalar as written, which tells `007` from 7
    };

    Json value;
    std::map<std::string, Source> sources; ///< by dotted key, such as "training.epochs"
};

/// How unquoted scalars are typed.
enum class YamlSchema {
    Core,   ///< the core schema of YAML 1.2
    PyYaml, ///< YAML 1.1, in which `yes` is true, `010` is 8 and `2e-5` is text
    Spelled ///< every scalar and key stays a string of YAML; see spelledYaml()
};

inline constexpr std::size_t maxYamlValues = 100'000;
inline constexpr std::size_t maxYamlBytes = 16'000'000;

/// Throws InputError with `origin` and the line: for bad syntax, a repeated key, a second
/// document, and values beyond maxValueDepth, maxYamlValues or maxYamlBytes, which ends alias
/// loops too.
YamlDocument parseYaml(const std::string& text, const MessageArgument& origin,
                       YamlSchema schema = YamlSchema::Core);
/// A YAML file's text, decoded to UTF-8. Throws InputError beyond maxYamlBytes.
std::string readYamlText(const Path& path);
YamlDocument readYamlFile(const Path& path, YamlSchema schema = YamlSchema::Core);

/// Block-style YAML that YAML 1.1 and 1.2 readers both give back with the same types.
std::string dumpYaml(const Json& value);
/// Like dumpYaml(), but in flow style on one line.
std::string dumpYamlInline(const Json& value);

/// Formats a column's name or position, or a list of them, for InputError::choices(): text that
/// --set reads back as the same value.
inline std::string choiceOf(const Json& value)
{
    return dumpYamlInline(value);
}

/// The value with each scalar and key replaced by its YAML source text, for dumpSpelledYaml().
/// Values read with YamlSchema::Spelled can be mixed in, and keep whatever type other YAML readers
/// give them, such as a date.
Json spelledYaml(const Json& value);
std::string dumpSpelledYaml(const Json& spelled);

} // namespace lathe

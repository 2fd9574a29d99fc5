#pragma once

#include "base/json.h"

#include <map>
#include <string>

namespace lathe {

/// A YAML text as plain values, with aliases and merge keys applied.
struct YamlDocument {
    /// Where a value stood, and how it was spelled.
    struct Source {
        int line = 0;     ///< from 1
        std::string text; ///< of a scalar; it tells `007` from 7
    };

    Json value;
    std::map<std::string, Source> sources; ///< by dotted key, such as "training.epochs"
};

inline constexpr std::size_t maxYamlValues = 100'000;

/// Throws InputError with `origin` and the line: for bad syntax, a repeated key, a second
/// document, and values beyond maxValueDepth or maxYamlValues, which ends alias loops too.
YamlDocument parseYaml(const std::string& text, const std::string& origin);
YamlDocument readYamlFile(const Path& path);

/// Block-style YAML that YAML 1.1 and 1.2 readers both give back with the same types.
std::string dumpYaml(const Json& value);
/// The same on one line.
std::string dumpYamlInline(const Json& value);

} // namespace lathe

#pragma once

#include "base/error.h"

#include <functional>
#include <string>

namespace YAML {
class Node;
}

namespace lathe {

/// The refusal of YAML beyond the limits of parseYaml(). `line` counts from 0, as in yaml-cpp.
InputError tooMuchYaml(const Message& origin, int line);

/// Parses one YAML document within the limits of parseYaml(), and gives yaml-cpp's tree to `use`.
/// yaml-cpp's exceptions become InputError with `origin` and the line.
void withYamlTree(const std::string& text, const Message& origin,
                  const std::function<void(const YAML::Node&)>& use);

} // namespace lathe

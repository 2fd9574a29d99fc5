#pragma once

#include "base/yaml/yaml.h"

namespace lathe {

/// A scalar's value, typed by `schema`. `tag` is "?" for an unquoted scalar, "!" for a quoted one,
/// else the tag that the file gives it.
Json typedScalar(const std::string& text, const std::string& tag, YamlSchema schema);

} // namespace lathe

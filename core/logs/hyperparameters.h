#pragma once

#include "base/json.h"

namespace lathe {

// Hyperparameters beyond these limits are left out.
inline constexpr std::size_t mostParameters = 1000;
inline constexpr std::size_t longestParameterName = 1000;

/// Adds a tree's values under dotted keys, up to mostParameters in all. A list is one value.
void addParameters(Json& parameters, const Json& tree, const std::string& prefix = {});

/// Parses JSON as Python writes it. Bare NaN, Infinity and -Infinity come back as strings.
Json parsePythonJson(std::string_view text, const std::string& origin);

/// Parses hyperparameters that were logged as JSON text. An empty object if it is not JSON.
Json parametersInJson(std::string_view text);

} // namespace lathe

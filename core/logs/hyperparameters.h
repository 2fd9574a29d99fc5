#pragma once

#include "base/json.h"

namespace lathe {

// Those beyond are left out.
inline constexpr std::size_t mostParameters = 1000;
inline constexpr std::size_t longestParameterName = 1000;

/// Adds a tree's values by their dotted keys, up to a thousand in all. A list is one value.
void addParameters(Json& parameters, const Json& tree, const std::string& prefix = {});

/// JSON as Python writes it, with NaN and the infinities bare, which come back as those words.
Json parsePythonJson(std::string_view text, const std::string& origin);

/// None when the text is not a JSON object.
Json parametersInJson(std::string_view text);

/// Those of config.yaml and hparams.yaml that are there. The last wins.
std::vector<Path> parameterFilesIn(const Path& folder);

} // namespace lathe

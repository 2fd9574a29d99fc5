#pragma once

#include "workspace/api/tokenizer_questions.h"
#include "workspace/api/workspace.h"

namespace lathe {

/// A tokenizer that the workspace has opened, or null. Each opening gives a new pointer, so the
/// tabs also refresh when the same location is opened again.
using OpenedTokenizer = std::shared_ptr<const TokenizerFacts>;

inline std::vector<std::string> locationsOf(const std::vector<OpenedTokenizer>& tokenizers)
{
    std::vector<std::string> locations(tokenizers.size());
    std::ranges::transform(tokenizers, locations.begin(), &TokenizerFacts::location);
    return locations;
}

} // namespace lathe

#pragma once

#include "text/pattern.h"

#include <functional>
#include <string>
#include <string_view>

namespace lathe {

/// One rewriting of text before it is split into words.
using Normalizer = std::function<std::string(std::string_view)>;

/// The switches of BERT's normaliser.
struct BertRules {
    bool cleanText = true;
    bool spaceIdeographs = true;
    bool stripAccents = true;
    bool lowerCase = true;
};

Normalizer bertNormalizer(BertRules rules);
Normalizer replacingNormalizer(const Pattern& pattern, const std::string& replacement);
Normalizer strippingNormalizer(bool left, bool right);
Normalizer markRemovingNormalizer();

/// Applies a sentencepiece character map the way Hugging Face does, a grapheme at a time.
Normalizer characterMapNormalizer(std::string_view compiledMap);

} // namespace lathe

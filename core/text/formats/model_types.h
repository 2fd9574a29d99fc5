#pragma once

#include <string>
#include <string_view>

namespace lathe {

/// The tokenizer class that Transformers has for a model_type of config.json, or "".
std::string defaultTokenizerClass(std::string_view modelType);

/// Whether Transformers takes defaultTokenizerClass() even when a model's files name another.
bool hasFixedTokenizerClass(std::string_view modelType);

} // namespace lathe

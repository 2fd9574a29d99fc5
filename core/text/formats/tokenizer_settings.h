#pragma once

#include "base/json.h"

// Readers of tokenizer_config.json and its kin. A bad setting throws FormatFault, to which
// Tokenizer::load adds the file's name.
namespace lathe {

inline constexpr const char* tokenizerConfigName = "tokenizer_config.json";
/// The class that reads a tokenizer.json as it stands, by the name that all versions of
/// Transformers know.
inline constexpr const char* genericTokenizerClass = "PreTrainedTokenizerFast";

/// A JSON file of settings that Python wrote; an empty object when there is no such file.
Json readSettingsFile(const Path& file);

/// A boolean setting, or `fallback` when the key is missing or null.
bool flagSetting(const Json& settings, const char* key, bool fallback);
std::string textSetting(const Json& settings, const char* key);

/// The class that AutoTokenizer takes for a folder with this tokenizer_config.json, or "" when
/// neither that nor config.json says.
std::string tokenizerClassOf(const Path& folder, const Json& settings);

} // namespace lathe

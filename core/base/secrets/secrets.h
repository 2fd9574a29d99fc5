#pragma once

#include "base/json.h"

#include <functional>
#include <vector>

// Finds passwords, tokens and keys by the names that they are given under, and masks them.
namespace lathe {

inline constexpr std::string_view secretMask = "***";

/// True for token, HF_TOKEN, --api-key and db.password; false for pad_token, max_tokens, tokenizer
/// and password_file.
bool isSecretName(std::string_view name);
/// False for values that reveal nothing under any name: "", true, none, $VARIABLE.
bool canBeSecret(std::string_view value);

/// Returns the text that replaces a secret.
using SecretReplacer = std::function<std::string(std::string_view secret)>;

/// Replaces the secrets in NAME=value, "name": "value" and --name value, a URL's password, and the
/// tokens of well-known services.
std::string replaceSecretsInText(std::string_view text, const SecretReplacer& replace);
/// replaceSecretsInText() for a command's arguments, where a flag's value is the whole next one.
std::vector<std::string> replaceSecretsInWords(std::vector<std::string> words,
                                               const SecretReplacer& replace);

std::string maskedText(std::string_view text);
/// An option's value with the secrets masked at any depth. A list of texts counts as a command.
Json maskedValue(std::string_view name, const Json& value);

} // namespace lathe

#pragma once

#include "base/secrets/known_secrets.h"
#include "runs/provenance/code_files.h"

#include <optional>

// How the secrets in a project's code are left out of what a run stores.
namespace lathe {

inline constexpr std::string_view codeSecretMarker = "***secret***";

/// The text with a marker in place of each line's secrets: `known` ones, well-known forms of token,
/// and literals under a secret's name. In source code, only a quoted literal is one.
std::string withoutCodeSecrets(std::string_view text, CodeKind kind, const KnownSecrets& known);

/// Undoes withoutCodeSecrets() with the secrets that the same lines have in `present`, the file as
/// it is now. Nothing if such a line is gone, or cannot be told from another.
std::optional<std::string> withCodeSecrets(const std::string& stored, const std::string& present);

/// What withoutCodeSecrets() has taken out of `whole`, which withCodeSecrets() gave for `stored`.
std::vector<std::string> secretsLeftOut(const std::string& stored, const std::string& whole);

/// The secrets of a job, and those in the environment.
KnownSecrets withEnvironmentSecrets(std::vector<std::string> secrets);

} // namespace lathe

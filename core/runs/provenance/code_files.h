#pragma once

#include "base/files.h"
#include "base/secrets/known_secrets.h"

#include <optional>

namespace lathe {

// Which of a project's files count as its code, and how their secrets are left out.

/// Larger files count as data.
inline constexpr std::uint64_t largestCodeFile = 2'000'000;

enum class CodeKind {
    Source,        ///< such as train.py
    Shell,         ///< such as run.sh, which assigns text without quotes
    Configuration, ///< such as config.yaml
    Other,         ///< code only if Git tracks it, since it may be a run's output
    Secret         ///< such as .env; never stored
};

/// Judges a file by its path inside the project.
CodeKind codeKindOf(const Path& file);

/// Whether the content is text, and no private key.
bool isStorableCode(std::string_view content);

/// The text with a marker in place of each line's secrets: `known` ones, well-known forms of token,
/// and literals under a secret's name. In source code, only a quoted literal is one.
std::string withoutCodeSecrets(std::string_view text, CodeKind kind, const KnownSecrets& known);

/// Undoes withoutCodeSecrets() with the secrets that the same lines have in `present`, the file as
/// it is now. Nothing if such a line is gone, or cannot be told from another.
std::optional<std::string> withCodeSecrets(const std::string& stored, const std::string& present);

/// The secrets of a job, and those in the environment.
KnownSecrets withEnvironmentSecrets(std::vector<std::string> secrets);

} // namespace lathe

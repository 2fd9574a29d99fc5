#pragma once

#include "base/files.h"

namespace lathe {

// Which of a project's files count as its code.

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

/// Whether a file may be one that runs write, such as a table of results, although a snapshot has
/// it.
bool mayBeOutput(const Path& file);

/// Whether the content is text, and no private key.
bool isStorableCode(std::string_view content);

} // namespace lathe

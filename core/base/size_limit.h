#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/numbers.h"

namespace lathe {

/// The size limit for a file that is parsed as a whole, such as JSON or a tokenizer.
inline constexpr std::uint64_t maxWholeFileBytes = 256'000'000;

inline void requireAtMost(std::uint64_t most, std::uint64_t bytes, const MessageArgument& origin)
{
    if (bytes > most)
        throw InputError(
            msg("%1 is larger than %2, which is the most that Lathe reads of such a file.", origin,
                formatBytes(most)));
}

/// Throws InputError for a file that is unreadable or larger than `most` bytes. Call it before
/// reading a file into memory.
inline void requireSmallFile(const Path& path, std::uint64_t most = maxWholeFileBytes)
{
    requireAtMost(most, File::openToRead(path).size(), path);
}

} // namespace lathe

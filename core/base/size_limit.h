#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/numbers.h"

namespace lathe {

/// Of a file that is parsed as a whole, such as JSON or a tokenizer.
inline constexpr std::uint64_t maxWholeFileBytes = 256'000'000;

inline void requireAtMost(std::uint64_t most, std::uint64_t bytes, const std::string& origin)
{
    if (bytes > most)
        throw InputError(origin + " is larger than " + formatBytes(most) +
                         ", which is the most that Lathe reads of such a file.");
}

/// Call it before the file is read into memory. Throws InputError, also when it is unreadable.
inline void requireSmallFile(const Path& path, std::uint64_t most = maxWholeFileBytes)
{
    requireAtMost(most, File::openToRead(path).size(), path);
}

} // namespace lathe

#pragma once

#include "base/error.h"
#include "base/files.h"
#include "base/numbers.h"

#include <vector>

// The guard against decompression bombs. One limit covers all that is larger when read than on
// disk: compressed files, Parquet's dictionaries, a workbook's shared strings and repeated rows,
// and JSON objects that lack most keys.
namespace lathe {

inline constexpr std::uint64_t bytesAlwaysExpanded = 256'000'000;
// Text compresses 3 to 10 times, and deflate cannot exceed about 1,000 times.
inline constexpr std::uint64_t maxExpansion = 500;

inline bool expandsTooFar(std::uint64_t expanded, std::uint64_t stored)
{
    return expanded > bytesAlwaysExpanded && expanded / maxExpansion > stored;
}

/// An empty cell takes time and memory too, so each counts for this much more than its text.
inline constexpr std::uint64_t bytesOfEmptyCell = 8;

inline std::uint64_t bytesOfCells(const std::vector<std::string>& cells)
{
    std::uint64_t bytes = bytesOfEmptyCell * cells.size();
    for (const std::string& cell : cells)
        bytes += cell.size();
    return bytes;
}

inline InputError unpacksTooFar(const Path& path)
{
    return InputError(msg("%1 unpacks to more than %2 and more than %3 times its size, which is "
                          "the limit. If that is right, unpack it first.",
                          path, formatBytes(bytesAlwaysExpanded), maxExpansion));
}

inline InputError tooManyCells(const Path& path)
{
    return InputError(msg("%1 has cells of more than %2 and more than %3 times its size, which is "
                          "the limit. If that is right, save it as CSV.",
                          path, formatBytes(bytesAlwaysExpanded), maxExpansion));
}

/// The error for a damaged file. `cause` is a clause without a full stop.
inline InputError unreadable(const Path& path, const Message& cause)
{
    return InputError(msg("%1 is cut short or damaged: %2.", path, cause));
}

/// The error for a damaged file, with the cause in a library's own words.
inline InputError unreadable(const Path& path, std::string_view libraryError)
{
    libraryError.remove_suffix(libraryError.ends_with('.') ? 1 : 0);
    return unreadable(path, verbatim(libraryError));
}

} // namespace lathe

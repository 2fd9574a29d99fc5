#pragma once

#include "base/files.h"

#include <cstring>
#include <vector>

namespace lathe {

// TensorBoard's event files: each record is a length, its checksum, a payload and its checksum.

inline constexpr const char* eventFilePrefix = "events.out.tfevents.";
inline constexpr std::size_t recordHeadBytes = 12;
inline constexpr std::size_t recordTailBytes = 4;

// Field numbers of its messages.
enum EventField { WallTime = 1, Step = 2, FileVersion = 3, Summary = 5, SessionLog = 7 };
enum ValueField { Tag = 1, SimpleValue = 2, TensorValue = 8, Metadata = 9 };
inline constexpr int sessionStart = 1;

/// CRC-32C, rotated and offset as the format has it.
std::uint32_t maskedCrc(std::string_view bytes);

template <typename Number>
Number numberAt(std::string_view bytes, std::size_t offset = 0)
{
    Number value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// As TensorBoard has it, but for hidden files, such as the drafts of rsync.
bool isEventFileName(std::string_view name);

/// A folder's event files, in the order in which they are read.
std::vector<Path> eventFiles(const Path& folder);

} // namespace lathe

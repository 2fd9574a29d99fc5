#pragma once

#include "base/files.h"

#include <cstring>
#include <vector>

namespace lathe {

// TensorBoard's event files: each record is a length, its checksum, a payload and its checksum.

inline constexpr const char* eventFilePrefix = "events.out.tfevents.";
inline constexpr std::size_t recordHeadBytes = 12;
inline constexpr std::size_t recordTailBytes = 4;
inline constexpr std::uint64_t maxEventBytes = 128'000'000;

// Protobuf field numbers of TensorFlow's Event, Summary.Value and TensorProto messages.
enum EventField { WallTime = 1, Step = 2, FileVersion = 3, Summary = 5, SessionLog = 7 };
enum ValueField {
    Tag = 1,
    SimpleValue = 2,
    ImageValue = 4,
    HistogramValue = 5,
    TensorValue = 8,
    Metadata = 9
};
enum TensorField {
    DataType = 1,
    TensorShape = 2,
    RawBytes = 4,
    Floats = 5,
    Doubles = 6,
    Ints = 7,
    Strings = 8,
    Longs = 10,
    Flags = 11,
    Halves = 13,
    UnsignedInts = 16,
    UnsignedLongs = 17
};
inline constexpr int sessionStart = 1;

/// The masked CRC-32C of the TFRecord format: rotated, with a constant added.
std::uint32_t maskedCrc(std::string_view bytes);

template <typename Number>
Number numberAt(std::string_view bytes, std::size_t offset = 0)
{
    Number value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

/// Whether the name has "tfevents" in it, which is TensorBoard's rule. Hidden files, such as
/// rsync's temporary ones, do not count.
bool isEventFileName(std::string_view name);

/// A folder's event files, in the order in which they are read.
std::vector<Path> eventFiles(const Path& folder);

} // namespace lathe

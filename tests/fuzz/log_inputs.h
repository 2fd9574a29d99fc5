#pragma once

#include "logs/log_source.h"

namespace lathe::fuzz {

/// Cuts bytes into parts that each start with a byte for their length.
std::vector<std::string> lengthPrefixedParts(std::string_view bytes);

/// A length-delimited field of a protobuf message.
std::string nestedField(int field, const std::string& content);

/// Frames records as a .wandb file, with the checksums that a fuzzer cannot guess.
std::string asWandbFile(const std::vector<std::string>& records);

/// Reads a log with all its media, and checks what holds for any history.
void readWholeLog(const LogSource& source);

} // namespace lathe::fuzz

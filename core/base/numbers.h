#pragma once

#include "base/message.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Parsing and formatting of numbers, independent of the locale.
namespace lathe {

/// The parsers give nullopt unless the whole text is one number.
std::optional<std::int64_t> parseInteger(std::string_view text);
std::optional<double> parseNumber(std::string_view text);

/// The shortest text that reads back as the same value; "nan", "inf" and "-inf" included.
std::string formatNumber(double value);
std::string formatNumber(float value);
std::string formatFixed(double value, int decimals);
std::string formatSignificant(double value, int digits);
/// A size in decimal units, such as "91 MB".
std::string formatBytes(std::uint64_t bytes);
/// A duration such as "45 s", "3 min 20 s" or "2 h 5 min".
Message formatDuration(double seconds);

} // namespace lathe

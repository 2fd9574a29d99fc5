#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lathe {

/// 1 or 0 in any usual spelling: "1.0", "yes", "TRUE", "match" and their opposites.
std::optional<bool> parseFlag(std::string_view cell);

/// A column's name without case, and with each run of spaces, dots and dashes as one underscore.
std::string columnKey(std::string_view name);

} // namespace lathe

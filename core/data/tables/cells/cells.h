#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lathe {

/// Parses a boolean in any usual spelling: "1.0", "yes", "TRUE", "match" and their opposites.
std::optional<bool> parseFlag(std::string_view cell);

/// Whether a cell marks a missing value: empty, "NA", "null", "?" and the like.
bool isMissing(std::string_view cell);

/// Whether a cell is a number, a boolean, a series, a missing-value marker such as "NA", or a
/// spreadsheet error such as "#REF!". An empty cell is none of them.
bool isValue(std::string_view cell);

/// A key that is equal for categories that differ only in case, in Unicode normalization, or in
/// surrounding or repeated spaces, in any script.
std::string categoryKey(std::string_view name);

/// A column's name without case, and with each run of spaces, dots and dashes as one underscore.
std::string columnKey(std::string_view name);

/// A key that is equal for names that differ only in case, spacing or Unicode normalization, in any
/// script.
std::string looseKey(std::string_view name);

/// The text in Unicode NFC, as most programs save it. Text over 4,096 bytes is left unchanged.
std::string composed(std::string_view text);

} // namespace lathe

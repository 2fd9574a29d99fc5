#pragma once

#include <optional>
#include <string_view>

namespace lathe {

// A type is named as in NumPy, by its kind and its bytes: f2, f4, f8, i1 to i8, u1 to u8 and b1.
// "bf2" is bfloat16.

/// The size in bytes of one number of `type`, or 0 for an unknown type.
std::size_t rawNumberBytes(std::string_view type);

/// Decodes one little-endian number. Gives nullopt unless `bytes` has exactly that type's size.
std::optional<double> rawNumber(std::string_view type, std::string_view bytes);

} // namespace lathe

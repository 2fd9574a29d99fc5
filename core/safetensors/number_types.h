#pragma once

#include <span>
#include <string_view>

namespace lathe {

/// How a tensor's values are stored.
struct NumberType {
    std::string_view name; ///< the dtype in a safetensors header, such as "BF16"
    std::size_t bits = 0;  ///< of one number
    /// Converts stored numbers to doubles. Numbers under 8 bits must be unpacked to a byte each.
    void (*decode)(const char* stored, std::span<double> values) = nullptr;
    std::size_t numbersPerValue = 1; ///< a complex value is a real and an imaginary part
};

/// The type with that safetensors dtype, or null for an unknown one.
const NumberType* findNumberType(std::string_view name);

} // namespace lathe

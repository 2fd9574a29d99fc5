#pragma once

#include <span>
#include <string_view>

namespace lathe {

/// How a tensor's values are stored.
struct NumberType {
    std::string_view name; ///< as safetensors has it
    std::size_t bytes = 0;
    void (*decode)(const char* stored, std::span<double> values) = nullptr;
};

/// Null for a name that is unknown.
const NumberType* findNumberType(std::string_view name);

} // namespace lathe

#pragma once

#include "base/error.h"

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>

// Binary serialisation: numbers and length-prefixed strings, packed one after another.
namespace lathe {

static_assert(std::endian::native == std::endian::little, "Stored numbers are little-endian.");

template <typename Value>
void pack(std::string& bytes, const Value& value)
{
    static_assert(std::has_unique_object_representations_v<Value>);
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

inline void packText(std::string& bytes, std::string_view text)
{
    pack(bytes, static_cast<std::uint32_t>(text.size()));
    bytes += text;
}

/// Removes `count` bytes from the start of `bytes`, and gives them.
inline std::string_view unpackBytes(std::string_view& bytes, std::size_t count)
{
    if (count > bytes.size())
        throw Error(msg("Stored data ends too early."));
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

template <typename Value>
Value unpack(std::string_view& bytes)
{
    Value value{};
    std::memcpy(&value, unpackBytes(bytes, sizeof value).data(), sizeof value);
    return value;
}

inline std::string_view unpackText(std::string_view& bytes)
{
    return unpackBytes(bytes, unpack<std::uint32_t>(bytes));
}

} // namespace lathe

#pragma once

#include <protozero/pbf_reader.hpp>

#include <string_view>

namespace lathe {

// Reading of protobuf messages. All of it throws protozero::exception for malformed bytes.

using protozero::pbf_reader;
using protozero::pbf_wire_type;
using protozero::tag_and_type;

inline constexpr auto lengthDelimited = pbf_wire_type::length_delimited;

inline std::string_view takeBytes(pbf_reader& message)
{
    const protozero::data_view view = message.get_view();
    return {view.data(), view.size()};
}

inline pbf_reader messageIn(std::string_view bytes)
{
    return {bytes.data(), bytes.size()};
}

/// The bytes of a message's first length-delimited field with that number; empty if there is none.
inline std::string_view bytesAt(std::string_view message, int field)
{
    pbf_reader reader = messageIn(message);
    return reader.next(field, lengthDelimited) ? takeBytes(reader) : std::string_view();
}

} // namespace lathe

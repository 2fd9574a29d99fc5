#include "base/wire/wire.h"

#include <bit>

namespace lathe {
namespace {

static_assert(std::endian::native == std::endian::little, "Numbers cross the wire little-endian.");

/// Twice the depth of a stored value, which an answer may wrap.
constexpr int maxWireDepth = 2 * maxValueDepth;

template <typename Value>
Value readValue(WireReader& in)
{
    Value value{};
    decode(in, value);
    return value;
}

Message readMessage(WireReader& in, int depth)
{
    const auto kind = readValue<Message::Kind>(in);
    WireReader::require(depth < maxWireDepth);
    auto text = readValue<std::string>(in);
    auto option = readValue<std::string>(in);
    std::vector<Message> arguments;
    for (std::size_t left = in.readCount(); left > 0; --left)
        arguments.push_back(readMessage(in, depth + 1));
    const Message message(kind, std::move(text), std::move(arguments));
    return message.pointingAt(std::move(option));
}

Json readJson(WireReader& in, int depth)
{
    using Type = Json::value_t;
    WireReader::require(depth < maxWireDepth);
    switch (readValue<Type>(in)) {
    case Type::boolean:
        return readValue<bool>(in);
    case Type::number_integer:
        return readValue<std::int64_t>(in);
    case Type::number_unsigned:
        return readValue<std::uint64_t>(in);
    case Type::number_float:
        return readValue<double>(in);
    case Type::string:
        return readValue<std::string>(in);
    case Type::array: {
        Json::array_t items;
        for (std::size_t left = in.readCount(); left > 0; --left)
            items.push_back(readJson(in, depth + 1));
        return items;
    }
    case Type::object: {
        // A growing object copies its members, so they are collected first.
        std::vector<std::pair<std::string, Json>> members;
        for (std::size_t left = in.readCount(); left > 0; --left) {
            auto key = readValue<std::string>(in);
            members.emplace_back(std::move(key), readJson(in, depth + 1));
        }
        return Json::object_t(std::make_move_iterator(members.begin()),
                              std::make_move_iterator(members.end()));
    }
    default:
        return nullptr;
    }
}

} // namespace

void WireWriter::writeCount(std::uint64_t count)
{
    for (; count >= 0x80; count >>= 7)
        m_bytes += static_cast<char>(count | 0x80);
    m_bytes += static_cast<char>(count);
}

void WireReader::require(bool isWellFormed)
{
    if (!isWellFormed)
        throw Error(msg("A request to the workspace, or its answer, arrived damaged."));
}

std::string_view WireReader::read(std::size_t size)
{
    require(size <= m_rest.size());
    const std::string_view bytes = m_rest.substr(0, size);
    m_rest.remove_prefix(size);
    return bytes;
}

std::size_t WireReader::readCount(std::size_t itemBytes)
{
    std::uint64_t count = 0;
    for (int shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
        require(shift < 56);
        byte = static_cast<unsigned char>(read(1).front());
        count |= static_cast<std::uint64_t>(byte & 0x7F) << shift;
    }
    require(count <= m_rest.size() / itemBytes);
    return count;
}

void encode(WireWriter& out, bool value)
{
    encode(out, static_cast<std::uint8_t>(value));
}

void decode(WireReader& in, bool& value)
{
    value = readValue<std::uint8_t>(in) != 0;
}

void encode(WireWriter& out, const std::string& value)
{
    out.writeCount(value.size());
    out.write(value.data(), value.size());
}

void decode(WireReader& in, std::string& value)
{
    value = in.read(in.readCount());
}

void encode(WireWriter& out, const Path& value)
{
    encode(out, value.native());
}

void decode(WireReader& in, Path& value)
{
    value = readValue<std::string>(in);
}

void encode(WireWriter& out, const Message& value)
{
    encode(out, value.kind());
    encode(out, value.text());
    encode(out, value.option());
    encode(out, value.arguments());
}

void decode(WireReader& in, Message& value)
{
    value = readMessage(in, 0);
}

// Unlike JSON text, this keeps NaN, and strings that are not UTF-8.
void encode(WireWriter& out, const Json& value)
{
    encode(out, value.type());
    if (value.is_boolean())
        encode(out, value.get<bool>());
    else if (value.is_number_float())
        encode(out, value.get<double>());
    else if (value.is_number())
        encode(out, value.get<std::int64_t>());
    else if (value.is_string())
        encode(out, value.get_ref<const std::string&>());
    if (!value.is_structured())
        return;
    out.writeCount(value.size());
    for (auto item = value.begin(); item != value.end(); ++item) {
        if (value.is_object())
            encode(out, item.key());
        encode(out, *item);
    }
}

void decode(WireReader& in, Json& value)
{
    value = readJson(in, 0);
}

} // namespace lathe

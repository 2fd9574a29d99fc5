#pragma once

#include "base/json.h"
#include "base/wire/aggregate_fields.h"
#include "base/wire/enumerators.h"

#include <array>
#include <cstring>
#include <map>
#include <optional>
#include <utility>
#include <vector>

// The binary form in which values pass between two programs of the same version. It is never
// stored. A plain struct needs no code: its fields go in their order. Any other class declares its
// own encode() and decode().
namespace lathe {

class WireWriter {
public:
    void write(const void* data, std::size_t size)
    {
        m_bytes.append(static_cast<const char*>(data), size);
    }
    void writeCount(std::uint64_t count);
    std::string finish() { return std::move(m_bytes); }

private:
    std::string m_bytes;
};

/// Treats its bytes as untrusted input: whatever does not fit throws Error.
class WireReader {
public:
    explicit WireReader(std::string_view bytes) : m_rest(bytes) {}

    std::string_view read(std::size_t size);
    /// The length of a list. It is refused unless that many items of `itemBytes` can follow.
    std::size_t readCount(std::size_t itemBytes = 1);
    void requireEnd() const { require(m_rest.empty()); }
    static void require(bool isWellFormed);

private:
    std::string_view m_rest;
};

template <typename Value>
concept WireNumber = std::is_arithmetic_v<Value> && !std::same_as<Value, bool>;

void encode(WireWriter& out, bool value);
void decode(WireReader& in, bool& value);
void encode(WireWriter& out, const std::string& value);
void decode(WireReader& in, std::string& value);
void encode(WireWriter& out, const Path& value);
void decode(WireReader& in, Path& value);
void encode(WireWriter& out, const Message& value);
void decode(WireReader& in, Message& value);
void encode(WireWriter& out, const Json& value);
void decode(WireReader& in, Json& value);

template <typename Value>
requires WireNumber<Value> || std::is_enum_v<Value>
void encode(WireWriter& out, const Value& value)
{
    out.write(&value, sizeof value);
}

template <typename Value>
requires WireNumber<Value> || std::is_enum_v<Value>
void decode(WireReader& in, Value& value)
{
    std::memcpy(&value, in.read(sizeof value).data(), sizeof value);
    if constexpr (std::is_enum_v<Value> && !std::same_as<Value, std::filesystem::perms>)
        WireReader::require(isEnumerator(value));
}

template <typename Value>
void encode(WireWriter& out, const std::optional<Value>& value)
{
    encode(out, value.has_value());
    if (value)
        encode(out, *value);
}

template <typename Value>
void decode(WireReader& in, std::optional<Value>& value)
{
    bool isPresent = false;
    decode(in, isPresent);
    value.reset();
    if (isPresent) {
        Value present{};
        decode(in, present);
        value = std::move(present);
    }
}

template <typename Item>
void encode(WireWriter& out, const std::vector<Item>& items)
{
    out.writeCount(items.size());
    if constexpr (WireNumber<Item>) {
        out.write(items.data(), items.size() * sizeof(Item));
    } else {
        for (const Item& item : items)
            encode(out, item);
    }
}

template <typename Item>
void decode(WireReader& in, std::vector<Item>& items)
{
    items.clear();
    if constexpr (WireNumber<Item>) {
        items.resize(in.readCount(sizeof(Item)));
        const std::string_view bytes = in.read(items.size() * sizeof(Item));
        bytes.copy(reinterpret_cast<char*>(items.data()), bytes.size());
    } else {
        // Nothing is reserved, so memory grows only with the items that really arrive.
        for (std::size_t left = in.readCount(); left > 0; --left) {
            Item item{};
            decode(in, item);
            items.push_back(std::move(item));
        }
    }
}

template <typename Key, typename Value, typename Order>
void encode(WireWriter& out, const std::map<Key, Value, Order>& entries)
{
    out.writeCount(entries.size());
    for (const auto& entry : entries)
        encode(out, entry);
}

template <typename Key, typename Value, typename Order>
void decode(WireReader& in, std::map<Key, Value, Order>& entries)
{
    entries.clear();
    for (std::size_t left = in.readCount(); left > 0; --left) {
        Key key{};
        decode(in, key);
        decode(in, entries[key]);
    }
}

/// A pair, a tuple or an array.
template <typename Value>
concept TupleLike = requires
{
    std::tuple_size<Value>::value;
};

template <TupleLike Value>
void encode(WireWriter& out, const Value& value)
{
    std::apply([&](const auto&... fields) { (encode(out, fields), ...); }, value);
}

template <TupleLike Value>
void decode(WireReader& in, Value& value)
{
    std::apply([&](auto&... fields) { (decode(in, fields), ...); }, value);
}

template <typename Value>
concept PlainStruct = std::is_aggregate_v<Value> && !TupleLike<Value>;

template <PlainStruct Value>
void encode(WireWriter& out, const Value& value)
{
    encode(out, tieFields(value));
}

template <PlainStruct Value>
void decode(WireReader& in, Value& value)
{
    auto fields = tieFields(value);
    decode(in, fields);
}

/// A pointer does not cross the wire, and must not pass for a bool.
void encode(WireWriter& out, const void* value) = delete;

template <typename Value>
std::string encoded(const Value& value)
{
    WireWriter out;
    encode(out, value);
    return out.finish();
}

template <typename Value>
Value decoded(std::string_view bytes)
{
    WireReader in(bytes);
    Value value{};
    decode(in, value);
    in.requireEnd();
    return value;
}

} // namespace lathe

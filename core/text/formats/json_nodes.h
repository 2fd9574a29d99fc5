#pragma once

#include "base/error.h"
#include "base/strings.h"

#include <simdjson.h>

#include <optional>

// Reads the values of a tokenizer.json. A missing or mistyped value throws FormatFault.
namespace lathe::json_nodes {

using Node = simdjson::dom::element;

inline std::optional<Node> child(Node parent, const char* key)
{
    Node node;
    const bool present = parent[key].get(node) == simdjson::SUCCESS && !node.is_null();
    return present ? std::optional(node) : std::nullopt;
}

template <typename Value>
Value need(Node parent, const char* key)
{
    Value value{};
    if (parent[key].get(value) != simdjson::SUCCESS)
        throw FormatFault(msg("%1 is missing or has the wrong type", inQuotes(key)));
    return value;
}

inline bool flagOr(Node parent, const char* key, bool fallback)
{
    return child(parent, key) ? need<bool>(parent, key) : fallback;
}

inline std::string textOr(Node parent, const char* key, const char* fallback = "")
{
    return std::string(child(parent, key) ? need<std::string_view>(parent, key) : fallback);
}

} // namespace lathe::json_nodes

#pragma once

#include "models/architectures/encoder_config.h"

namespace lathe {

/// Reads the values of a config.json. A key that is missing or null gives `fallback`, which should
/// be Transformers' default. A bad value throws Error with a clause that names its key.
class ConfigFile {
public:
    explicit ConfigFile(Json values) : m_values(std::move(values)) {}

    Json value(const std::string& key, const Json& fallback = {}) const;
    std::int64_t size(const char* key, std::int64_t fallback, std::int64_t least = 1) const;
    double positive(const char* key, double fallback) const;
    double probability(const char* key, double fallback) const;
    bool flag(const char* key, bool fallback) const;
    std::string text(const char* key, const char* fallback) const;
    Activation activation(const char* key, const char* fallback) const;
    /// The mapping under that key, which is empty if there is none.
    ConfigFile section(const std::string& key) const;

    /// Throws unless the key is missing or has the one value that Lathe supports.
    void require(const char* key, const Json& supported) const;
    Error unsupported(const char* key) const;

private:
    Json m_values;
};

} // namespace lathe

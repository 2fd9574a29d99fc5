#include "models/architectures/config_file.h"

#include "base/strings.h"

namespace lathe {

Json ConfigFile::value(const std::string& key, const Json& fallback) const
{
    return m_values.contains(key) && !m_values[key].is_null() ? m_values[key] : fallback;
}

std::int64_t ConfigFile::size(const char* key, std::int64_t fallback, std::int64_t least) const
{
    const Json found = value(key, fallback);
    if (!found.is_number_integer() || found < least || found > 1 << 24)
        throw Error(msg("%1 is %2, which is not a usable size", key, inQuotes(found.dump())));
    return found;
}

double ConfigFile::positive(const char* key, double fallback) const
{
    const Json found = value(key, fallback);
    if (!found.is_number() || found <= 0)
        throw unsupported(key);
    return found;
}

double ConfigFile::probability(const char* key, double fallback) const
{
    const Json found = value(key, fallback);
    if (!found.is_number() || found < 0 || found > 1)
        throw Error(msg("%1 is %2, which is not a probability", key, inQuotes(found.dump())));
    return found;
}

bool ConfigFile::flag(const char* key, bool fallback) const
{
    if (!value(key, fallback).is_boolean())
        throw unsupported(key);
    return value(key, fallback);
}

std::string ConfigFile::text(const char* key, const char* fallback) const
{
    if (!value(key, fallback).is_string())
        throw unsupported(key);
    return value(key, fallback);
}

Activation ConfigFile::activation(const char* key, const char* fallback) const
{
    using enum Activation;
    const std::string name = text(key, fallback);
    for (const auto& [known, activation] : {std::pair("gelu", Gelu),
                                            {"gelu_new", GeluTanh},
                                            {"gelu_pytorch_tanh", GeluTanh},
                                            {"relu", Relu},
                                            {"silu", Silu},
                                            {"swish", Silu},
                                            {"tanh", Tanh}}) {
        if (name == known)
            return activation;
    }
    throw Error(msg("the activation %1 is not supported", inQuotes(name)));
}

ConfigFile ConfigFile::section(const std::string& key) const
{
    return ConfigFile(value(key));
}

void ConfigFile::require(const char* key, const Json& supported) const
{
    if (value(key, supported) != supported)
        throw unsupported(key);
}

Error ConfigFile::unsupported(const char* key) const
{
    return Error(msg("%1 %2 is not supported", key, inQuotes(dumpJson(value(key), -1))));
}

} // namespace lathe

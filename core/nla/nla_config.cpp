#include "nla/nla_config.h"

#include "base/numbers.h"
#include "base/strings.h"
#include "base/yaml/yaml.h"

#include <algorithm>
#include <cmath>

namespace lathe {
namespace {

constexpr const char* rootOfHiddenSize = "sqrt_d_model";

bool isIdFrom(const Json& value, std::int64_t least)
{
    const double number = value.is_number() ? value.get<double>() : -1;
    return number >= static_cast<double>(least) && number <= std::numeric_limits<TokenId>::max() &&
           number == std::floor(number);
}

/// Takes typed values out of a sidecar by their dotted keys, and notes each fault.
class NlaFields {
public:
    NlaFields(const SidecarText& sidecar, Checks& checks)
        : m_document(parseYaml(sidecar.text, sidecar.origin, YamlSchema::PyYaml)),
          m_origin(sidecar.origin), m_checks(checks)
    {
        if (!m_document.value.is_object())
            throw InputError(m_document.value.is_null()
                                 ? msg("%1 is empty.", m_origin)
                                 : msg("%1 holds no keys and values.", m_origin));
        for (const char* block : {"extraction", "tokens", "prompt_templates", "critic"}) {
            if (const Json* value = find(block);
                value != nullptr && !value->is_object() &&
                !(value->is_null() && block == std::string("critic")))
                fault(block, msg("must hold keys and values"));
        }
    }

    const Json* find(const std::string& key) const
    {
        const Json* value = &m_document.value;
        for (const std::string& part : splitAt(key, '.'))
            value = value != nullptr && value->contains(part) ? &(*value)[part] : nullptr;
        return value;
    }

    /// The first of the keys that has a value, else the last.
    std::string firstGiven(const std::vector<std::string>& keys) const
    {
        return *std::find_if(keys.begin(), keys.end() - 1,
                             [&](const auto& key) { return has(key); });
    }

    bool has(const std::string& key) const
    {
        const Json* value = find(key);
        return value != nullptr && !value->is_null() && *value != Json("");
    }

    std::optional<std::int64_t> integer(const std::string& key, std::int64_t least = 0)
    {
        if (has(key) && isIdFrom(*find(key), least))
            return find(key)->get<std::int64_t>();
        fault(key, msg("must be a whole number from %1", least));
        return std::nullopt;
    }

    std::optional<std::string> text(const std::string& key)
    {
        if (has(key) && find(key)->is_string())
            return find(key)->get<std::string>();
        fault(key, msg("must be text"));
        return std::nullopt;
    }

    std::optional<TokenIds> ids(const std::string& key)
    {
        const Json& list = *find(key);
        if (list.is_array() && !list.empty() &&
            std::ranges::all_of(list, [](const Json& id) { return isIdFrom(id, 0); }))
            return list.get<TokenIds>();
        fault(key, msg("must be a list of one token id or more, or null"));
        return std::nullopt;
    }

    std::optional<double> scale(const std::string& key, const Json& whenAbsent,
                                std::optional<std::int64_t> hiddenSize)
    {
        const Json value = find(key) == nullptr ? whenAbsent : *find(key);
        try {
            return !hiddenSize && value == rootOfHiddenSize
                       ? std::nullopt
                       : resolveScale(value, hiddenSize.value_or(1));
        } catch (const InputError& error) {
            fault(key, error.message());
            return std::nullopt;
        }
    }

    void fault(const std::string& key, const Message& rule)
    {
        const Json* value = find(key);
        const auto source = m_document.sources.find(key);
        const bool spelled =
            value != nullptr && value->is_boolean() && source != m_document.sources.end();
        const Message problem = value == nullptr
                                    ? msg("%1: %2 is missing; it %3.", placeOf(key), key, rule)
                                    : msg("%1: %2 is %3; it %4.", placeOf(key), key,
                                          spelled ? source->second.text : briefValue(*value), rule);
        m_checks.add({key, Check::Outcome::Failed, problem, value == nullptr ? Json() : *value});
    }

    /// The file and line of a key, for messages. A missing key gets the line of its block.
    Message placeOf(const std::string& key) const
    {
        for (const std::string& each : {key, key.substr(0, key.find('.'))}) {
            if (const auto found = m_document.sources.find(each);
                found != m_document.sources.end() && found->second.line > 0)
                return msg("%1, line %2", m_origin, found->second.line);
        }
        return verbatim(m_origin);
    }

private:
    YamlDocument m_document;
    std::string m_origin;
    Checks& m_checks;
};

} // namespace

NlaConfig NlaConfig::parse(const SidecarText& sidecar, Checks& checks)
{
    NlaFields fields(sidecar, checks);
    if (fields.has("schema_version") && fields.integer("schema_version", 1) > newestSchema)
        throw InputError(msg("%1: schema_version is %2, but Lathe reads 1 and 2.",
                             fields.placeOf("schema_version"),
                             fields.find("schema_version")->dump()));
    NlaConfig config;
    if (const Json* kind = fields.find("kind");
        kind != nullptr && (*kind == "nla_model" || *kind == "nla_dataset"))
        config.kind = *kind;
    else
        fields.fault("kind", msg("must be nla_model or nla_dataset"));
    const bool nested = config.kind.empty() ? fields.has("extraction.d_model") : !config.isModel();
    config.hiddenSize = fields.integer(nested ? "extraction.d_model" : "d_model", 1);
    config.injectionScale = fields.scale("extraction.injection_scale", nullptr, config.hiddenSize);
    config.mseScale = fields.scale("extraction.mse_scale", rootOfHiddenSize, config.hiddenSize);
    config.marker = fields.text("tokens.injection_char");
    config.markerId = fields.integer("tokens.injection_token_id");
    config.leftId = fields.integer("tokens.injection_left_neighbor_id");
    config.rightId = fields.integer("tokens.injection_right_neighbor_id");
    if (fields.has("tokens.critic_suffix_ids"))
        config.criticSuffix = fields.ids("tokens.critic_suffix_ids");
    config.actorTemplate =
        fields.text(fields.firstGiven({"prompt_templates.av", "prompt_templates.actor"}));
    if (const std::string key =
            fields.firstGiven({"prompt_templates.ar", "prompt_templates.critic"});
        fields.has(key))
        config.criticTemplate = fields.text(key);
    if (const std::string key =
            fields.firstGiven({"critic.extraction_layer_index", "critic.num_hidden_layers",
                               "extraction_layer_index"});
        fields.has(key))
        config.criticLayer = fields.integer(key);
    return config;
}

Json NlaConfig::toJson() const
{
    return {{"kind", kind},
            {"d_model", valueOrNull(hiddenSize)},
            {"injection_char", valueOrNull(marker)},
            {"injection_token_id", valueOrNull(markerId)},
            {"injection_left_neighbor_id", valueOrNull(leftId)},
            {"injection_right_neighbor_id", valueOrNull(rightId)},
            {"actor_prompt_template", valueOrNull(actorTemplate)},
            {"critic_prompt_template", valueOrNull(criticTemplate)},
            {"critic_num_layers", valueOrNull(criticLayer)},
            {"critic_suffix_ids", valueOrNull(criticSuffix)},
            {"injection_scale", valueOrNull(injectionScale)},
            {"mse_scale", valueOrNull(mseScale)}};
}

std::optional<double> resolveScale(const Json& value, std::int64_t hiddenSize)
{
    if (value.is_null() || value == "raw" || value == "none")
        return std::nullopt;
    if (value == rootOfHiddenSize)
        return std::sqrt(static_cast<double>(hiddenSize));
    // To PyYAML, 8e4 is text.
    const double scale = value.is_number() ? value.get<double>()
                         : value.is_string()
                             ? parseNumber(trimmed(value.get<std::string>())).value_or(0)
                             : 0;
    if (!std::isfinite(scale) || scale <= 0)
        throw InputError(msg("must be a number above 0, sqrt_d_model, raw, none or null"));
    return scale;
}

} // namespace lathe

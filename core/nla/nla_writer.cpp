#include "nla/nla_writer.h"

#include "base/clock.h"
#include "base/secrets/secrets.h"
#include "base/strings.h"
#include "base/version.h"
#include "base/yaml/yaml.h"

#include <algorithm>

namespace lathe {
namespace {

Json mappingIn(const SidecarText& sidecar, YamlSchema schema)
{
    Json value = parseYaml(sidecar.text, sidecar.origin, schema).value;
    return value.is_object() ? value : Json::object();
}

/// Merges `changes` into `tree`. Unlike Json::update, it lets a mapping replace a scalar.
void overlay(Json& tree, const Json& changes)
{
    for (const auto& [key, value] : changes.items()) {
        if (value.is_object() && tree.contains(key) && tree[key].is_object())
            overlay(tree[key], value);
        else
            tree[key] = value;
    }
}

Json trainingArguments(const std::vector<std::string>& settings)
{
    Json arguments = Json::object();
    for (const std::string& setting : settings) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos || equals == 0)
            throw InputError(
                msg("A training argument is key=value, but got %1.", inQuotes(setting)));
        arguments[setting.substr(0, equals)] =
            parseYaml(setting.substr(equals + 1),
                      msg("The training argument %1", inQuotes(setting)))
                .value;
    }
    return maskedValue({}, arguments); // a sidecar is published with its model
}

/// The lineage keys of a new sidecar. `model` is the source sidecar if that is a model's, else an
/// empty object.
Json lineageValues(const NlaRequest& request, const NlaLineage& given, const Json& model,
                   const std::string& parent)
{
    const auto extended = [&](const char* key, const std::string& last) {
        Json list = model.contains(key) && model[key].is_array() ? model[key] : Json::array();
        if (!last.empty() && std::find(list.begin(), list.end(), Json(last)) == list.end())
            list.push_back(last);
        return list;
    };
    const auto required = [&](const char* key, const std::string& value,
                              const std::string& otherwise = {}) {
        Json chosen = value.empty() ? model.value(key, Json(otherwise)) : Json(value);
        if (chosen == Json(""))
            throw InputError(msg("A model's sidecar needs its %1. Give --%2.",
                                 replaced(key, "_", " "), replaced(key, "_", "-")));
        return chosen;
    };
    return {
        {"role", required("role", request.role)},
        {"stage", required("stage", given.stage)},
        {"base_checkpoint", required("base_checkpoint", given.baseCheckpoint, request.checkpoint)},
        {"trained_on", given.trainedOn.empty() ? extended("trained_on", request.promptData)
                                               : Json(given.trainedOn)},
        {"parent_checkpoints",
         given.parents.empty() ? extended("parent_checkpoints", parent) : Json(given.parents)},
        {"created_at", formatUtcTime(wallTime())},
        {"created_by", given.createdBy.empty() ? "lathe " + latheVersion() : given.createdBy}};
}

Json pinnedValues(const NlaConfig& config)
{
    const Json all = config.toJson();
    Json values{{"d_model", all["d_model"]}};
    for (const char* key : {"injection_scale", "mse_scale"})
        values["extraction"][key] = all[key];
    for (const char* key : {"injection_char", "injection_token_id", "injection_left_neighbor_id",
                            "injection_right_neighbor_id", "critic_suffix_ids"})
        values["tokens"][key] = all[key];
    values["prompt_templates"] = {{"actor", all["actor_prompt_template"]},
                                  {"critic", all["critic_prompt_template"]}};
    return values;
}

/// Updates the alias keys that the sidecar has, so that none contradicts the value just written.
void renewAliases(Json& spelled, const NlaConfig& config)
{
    const Json layer = spelledYaml(valueOrNull(config.criticLayer));
    if (config.criticLayer)
        overlay(spelled, {{"critic", {{"extraction_layer_index", layer}}}});
    for (const auto& [key, value] :
         {std::pair("/prompt_templates/av", spelled["prompt_templates"]["actor"]),
          {"/prompt_templates/ar", spelled["prompt_templates"]["critic"]},
          {"/critic/extraction_layer_index", layer},
          {"/critic/num_hidden_layers", layer},
          {"/extraction_layer_index", layer}}) {
        if (const Json::json_pointer place(key); spelled.contains(place))
            spelled[place] = value;
    }
}

} // namespace

NlaResolution writeNlaModel(const Path& folder, const NlaRequest& given, const NlaLineage& lineage,
                            const Progress& progress)
{
    if (std::filesystem::exists(folder) && !std::filesystem::is_directory(folder))
        throw InputError(msg("%1 is a file, but a model's sidecar goes into its folder.", folder));
    NlaRequest request = given;
    const Path target = folder / nlaFileName;
    if (request.source.empty() && request.checkpoint.empty() && request.promptData.empty())
        request.source = folder;
    NlaResolution found = resolveNla(request, progress);
    const bool fromModel = found.config.isModel();
    std::error_code missing;
    const bool inPlace = std::filesystem::equivalent(target, found.sidecar.origin, missing);

    Json values{{"kind", "nla_model"}, {"schema_version", NlaConfig::newestSchema}};
    found.checks.requirePassed(msg("No sidecar was written."));
    values.update(lineageValues(
        request, lineage, fromModel ? mappingIn(found.sidecar, YamlSchema::PyYaml) : Json::object(),
        fromModel && !inPlace ? found.source : ""));
    if ((values["role"] == "actor" || values["role"] == "av") && !found.config.injectionScale)
        throw InputError(msg(
            "No sidecar was written. An actor needs an injection scale; give --injection-scale."));
    values.update(pinnedValues(found.config));
    if (!lineage.training.empty())
        values["training"] = trainingArguments(lineage.training);

    Json spelled = spelledYaml(values);
    if (fromModel) {
        Json inherited = mappingIn(found.sidecar, YamlSchema::Spelled);
        inherited.erase("training"); // those were the parent's training arguments
        overlay(spelled, inherited);
    }
    if (const auto old =
            std::filesystem::exists(target) ? findNlaSidecar(target, progress) : std::nullopt) {
        Checks ignored;
        if (!trimmed(old->text).empty())
            NlaConfig::parse(*old, ignored); // refuses to write over a newer schema
        overlay(spelled, mappingIn(*old, YamlSchema::Spelled));
    }
    overlay(spelled, spelledYaml(values));
    renewAliases(spelled, found.config);

    found.sidecar = {target, dumpSpelledYaml(spelled)};
    found.config.kind = "nla_model";
    createFolders(folder);
    replaceFile(target, found.sidecar.text);
    return found;
}

} // namespace lathe

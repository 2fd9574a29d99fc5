#include "models/sidecar/model_sidecar.h"

#include "base/hash.h"
#include "base/strings.h"
#include "base/version.h"
#include "base/yaml/yaml.h"
#include "data/datasets/pairs/record_text.h"
#include "models/architectures/model_folder.h"
#include "models/weights/tensor_set.h"
#include "system/file_manifest.h"

#include <cmath>

namespace lathe {
namespace {

constexpr int newestSidecarVersion = 2;

/// A short hash of a sidecar's value, to detect edits. It ignores layout and key order.
std::string sealOf(const Json& value)
{
    return hashOf(nlohmann::json::parse(dumpJson(value, -1)).dump()).substr(0, shortHashLength);
}

void addHashes(Json& file, const Path& folder)
{
    for (const ManifestEntry& entry : manifestOfFolder(folder))
        file["files"][entry.name] = entry.sha256;
    if (file["files"].contains(weightsFileName)) {
        const TensorSet weights(folder / weightsFileName);
        for (std::size_t i = 0; i < weights.tensors().size(); ++i)
            file["tensors"][weights.tensors()[i].name] =
                weights.hash(i, {}).substr(0, shortHashLength);
    }
    Json seal;
    for (const auto& [key, value] : file.items())
        seal[key] = sealOf(value);
    file["seal"] = seal;
}

/// Refuses out-of-range numbers under integer keys, which the JSON library would convert silently.
void requireWholeNumbers(const Json& value, const std::string& key, const Path& path)
{
    if (value.is_number_float() && !(std::abs(value.get<double>()) < 2e9) &&
        (key == "step" || key == "max_length" || key == "size" || key == "ids"))
        throw InputError(msg("%1: %2 must be a whole number.", path, key));
    if (!value.is_structured() || key == "validation" || key == "fingerprint")
        return;
    for (const auto& item : value.items())
        requireWholeNumbers(item.value(), value.is_array() ? key : item.key(), path);
}

ModelSidecar sidecarFromJson(const Json& file)
{
    ModelSidecar sidecar;
    const auto take = [](const Json& from, const char* key, auto& field) {
        if (from.contains(key))
            from[key].get_to(field);
    };
    file.at("version").get_to(sidecar.version);
    file.at("job").get_to(sidecar.job);
    file.at("run").get_to(sidecar.run);
    file.at("step").get_to(sidecar.step);
    const Json input = file.value("input", Json::object());
    take(input, "fields", sidecar.fields);
    take(input, "max_length", sidecar.maxLength);
    take(input, "template", sidecar.recordTemplate);
    take(input, "scaling", sidecar.scaling);
    take(file, "base_model", sidecar.baseModel);
    take(file, "threshold", sidecar.threshold);
    take(file, "classes", sidecar.classes);
    take(file, "languages", sidecar.languages);
    take(file, "files", sidecar.files);
    take(file, "tensors", sidecar.tensors);
    // update() is called only to throw for a non-mapping; on a mapping it takes quadratic time.
    const auto mapping = [](const Json& value) {
        if (!value.is_object())
            Json::object().update(value);
        return value;
    };
    sidecar.validation = mapping(file.value("validation", Json::object()));
    sidecar.fingerprint = mapping(file.at("fingerprint"));
    sidecar.probes = probesFromJson(file.value("probes", Json::array()));
    if (file.contains("vocabulary"))
        sidecar.vocabulary = VocabularyDigest::fromJson(file["vocabulary"]);
    for (const Json& parent : file.value("parents", Json::array()))
        sidecar.parents.push_back({parent.at("run"), parent.at("step"), parent.at("weights")});
    const Json seal = file.contains("files") ? file.at("seal") : file.value("seal", Json::object());
    std::map<std::string, std::string> sealsNow;
    for (const auto& [key, value] : file.items())
        sealsNow[key] = sealOf(value);
    for (const auto& [key, hash] : seal.items()) {
        if (!sealsNow.contains(key) || hash != sealsNow[key])
            sidecar.editedKeys.push_back(key);
    }
    return sidecar;
}

} // namespace

Json toJson(const Ancestor& ancestor)
{
    return {{"run", ancestor.run}, {"step", ancestor.step}, {"weights", ancestor.weights}};
}

std::string ModelSidecar::templateOfFields() const
{
    std::vector<std::string> slots;
    slots.reserve(fields.size());
    for (const std::string& field : fields)
        slots.push_back("{" + field + "}");
    return fields.empty() ? "{text}" : recordText(fields, slots);
}

std::vector<Ancestor> ModelSidecar::lineage() const
{
    std::vector<Ancestor> all{
        {run, step, files.contains(weightsFileName) ? files.at(weightsFileName) : ""}};
    all.insert(all.end(), parents.begin(), parents.end());
    return all;
}

void ModelSidecar::write(const Path& folder) const
{
    Json file{{"version", version}, {"lathe", latheVersion()}, {"job", job}, {"run", run},
              {"step", step},       {"parents", Json::array()}};
    for (const Ancestor& parent : parents)
        file["parents"].push_back(toJson(parent));
    if (kind() == KindOfModel::Encoder)
        file.update(
            {{"base_model", baseModel},
             {"input",
              {{"fields", fields}, {"template", templateOfFields()}, {"max_length", maxLength}}},
             {"threshold", threshold}});
    else if (kind() == KindOfModel::Classifier)
        file.update({{"input", {{"fields", fields}, {"scaling", scaling}}}, {"classes", classes}});
    else if (kind() == KindOfModel::TextClassifier)
        file.update(
            {{"base_model", baseModel},
             {"input",
              {{"fields", fields}, {"template", templateOfFields()}, {"max_length", maxLength}}},
             {"classes", classes}});
    else if (kind() == KindOfModel::Merges)
        file["languages"] = languages;
    file.update(
        {{"validation", validation}, {"fingerprint", fingerprint}, {"probes", toJson(probes)}});
    if (vocabulary)
        file["vocabulary"] = vocabulary->toJson();
    addHashes(file, folder);
    replaceFile(folder / sidecarFileName, dumpYaml(file));
}

std::optional<ModelSidecar> ModelSidecar::read(const Path& folder)
{
    const Path path = folder / sidecarFileName;
    if (!std::filesystem::exists(path))
        return std::nullopt;
    const Json file = readYamlFile(path, YamlSchema::PyYaml).value;
    requireVersion(file, newestSidecarVersion, path);
    requireWholeNumbers(file, "", path);
    try {
        ModelSidecar sidecar = sidecarFromJson(file);
        if (!(sidecar.threshold >= 0 && sidecar.threshold <= 1))
            throw InputError(msg("%1: the threshold must be between 0 and 1.", path));
        for (const auto& [name, hash] : sidecar.files) {
            if (name.find('/') != std::string::npos)
                throw InputError(
                    msg("%1 names %2, which is not a file beside it.", path, inQuotes(name)));
        }
        return sidecar;
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
}

std::vector<std::string> ModelSidecar::fileNames() const
{
    std::vector<std::string> names{sidecarFileName};
    for (const auto& [name, hash] : files)
        names.push_back(name);
    return names;
}

} // namespace lathe

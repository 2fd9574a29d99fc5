#include "sidecar/model_sidecar.h"

#include "base/error.h"
#include "base/version.h"
#include "base/yaml.h"

namespace lathe {
namespace {

constexpr int sidecarVersion = 1;

} // namespace

void ModelSidecar::write(const Path& folder) const
{
    Json file{{"version", sidecarVersion},
              {"lathe", latheVersion()},
              {"job", job},
              {"run", run},
              {"step", step}};
    if (!languages.empty())
        file.update({{"input", {{"fields", fields}}}, {"languages", languages}});
    else if (classes.empty())
        file.update({{"base_model", baseModel},
                     {"input", {{"fields", fields}, {"max_length", maxLength}}},
                     {"threshold", threshold}});
    else
        file.update({{"input", {{"fields", fields}}}, {"classes", classes}});
    file["fingerprint"] = fingerprint;
    replaceFile(folder / sidecarFileName, dumpYaml(file));
}

std::optional<ModelSidecar> ModelSidecar::read(const Path& folder)
{
    const Path path = folder / sidecarFileName;
    if (!std::filesystem::exists(path))
        return std::nullopt;
    const Json file = readYamlFile(path).value;
    requireVersion(file, sidecarVersion, path);
    try {
        ModelSidecar sidecar{.job = file.at("job"),
                             .run = file.at("run"),
                             .step = file.at("step"),
                             .fields = file.at("input").at("fields"),
                             .fingerprint = file.at("fingerprint"),
                             .classes = file.value("classes", std::vector<std::string>())};
        sidecar.languages = file.value("languages", std::vector<std::string>());
        if (sidecar.classes.empty() && sidecar.languages.empty()) {
            sidecar.baseModel = file.at("base_model");
            sidecar.maxLength = file.at("input").at("max_length");
            sidecar.threshold = file.at("threshold");
        }
        if (!(sidecar.threshold >= 0 && sidecar.threshold <= 1))
            throw InputError(path.string() + ": the threshold must be between 0 and 1.");
        return sidecar;
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
}

} // namespace lathe

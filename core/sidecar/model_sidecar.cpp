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
    const Json file{{"version", sidecarVersion},
                    {"lathe", latheVersion()},
                    {"job", job},
                    {"run", run},
                    {"step", step},
                    {"base_model", baseModel},
                    {"input", {{"fields", fields}, {"max_length", maxLength}}},
                    {"threshold", threshold},
                    {"fingerprint", fingerprint}};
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
        ModelSidecar sidecar{file.at("job"),
                             file.at("run"),
                             file.at("step"),
                             file.at("base_model"),
                             file.at("input").at("fields"),
                             file.at("input").at("max_length"),
                             file.at("threshold"),
                             file.at("fingerprint")};
        if (!(sidecar.threshold >= 0 && sidecar.threshold <= 1))
            throw InputError(path.string() + ": the threshold must be between 0 and 1.");
        return sidecar;
    } catch (const Json::exception& error) {
        throw damagedValue(path, error);
    }
}

} // namespace lathe

#include "models/sidecar/model_kind.h"

#include "merges/merge_base.h"
#include "models/architectures/config_file.h"
#include "models/architectures/sentence_modules.h"
#include "models/sidecar/model_sidecar.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

/// In the order of KindOfModel.
constexpr std::array trainingJobs{"cross-encoder", "classifier", "merges", "text-classifier", ""};

KindOfModel kindOfEncoder(const Path& folder, const Json& config)
{
    const ConfigFile file(config);
    const Json labels = file.value("id2label");
    const Json count = labels.is_object() ? Json(labels.size())
                                          : file.value("num_labels", file.value("_num_labels", 2));
    if (namesClassificationHead(config))
        return count == 1 ? KindOfModel::Encoder : KindOfModel::TextClassifier;
    return SentenceModules::areIn(folder) ? KindOfModel::SentenceEncoder : KindOfModel::Encoder;
}

std::optional<KindOfModel> kindInSidecar(const Path& folder)
{
    try {
        return pathExists(folder / sidecarFileName) ? ModelSidecar::read(folder).value().kind()
                                                    : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt; // whoever needs the sidecar reports its damage
    }
}

} // namespace

KindOfModel kindOfModel(const Path& folder)
{
    const Json config =
        pathExists(folder / "config.json") ? readJsonIfWhole(folder / "config.json") : Json();
    if (const Json type = config.is_object() ? config.value("model_type", Json()) : Json();
        type.is_string())
        return type == classifierModelType ? KindOfModel::Classifier
               : type == mergeModelType    ? KindOfModel::Merges
                                           : kindOfEncoder(folder, config);
    // A run's merge record has no sidecar. It is recognised so that its reader names the damage.
    if (pathExists(folder / pairsFileName))
        return KindOfModel::Merges;
    return kindInSidecar(folder).value_or(KindOfModel::Encoder);
}

std::string jobThatTrains(KindOfModel kind)
{
    return trainingJobs.at(static_cast<std::size_t>(kind));
}

std::optional<KindOfModel> kindTrainedBy(const std::string& job)
{
    const auto found = std::find(trainingJobs.begin(), trainingJobs.end(), job);
    if (job.empty() || found == trainingJobs.end())
        return std::nullopt;
    return static_cast<KindOfModel>(found - trainingJobs.begin());
}

} // namespace lathe

#include "models/sidecar/model_kind.h"

#include "merges/merge_base.h"
#include "models/sidecar/model_sidecar.h"

#include <algorithm>
#include <array>

namespace lathe {
namespace {

/// In the order of KindOfModel.
constexpr std::array trainingJobs{"cross-encoder", "classifier", "merges"};

/// "" when config.json is missing, is damaged, or names none.
std::string modelTypeIn(const Path& folder)
{
    const Json config =
        pathExists(folder / "config.json") ? readJsonIfWhole(folder / "config.json") : Json();
    const Json type = config.is_object() ? config.value("model_type", Json()) : Json();
    return type.is_string() ? type.get<std::string>() : "";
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
    if (const std::string type = modelTypeIn(folder); !type.empty())
        return type == classifierModelType ? KindOfModel::Classifier
               : type == mergeModelType    ? KindOfModel::Merges
                                           : KindOfModel::Encoder;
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
    if (found == trainingJobs.end())
        return std::nullopt;
    return static_cast<KindOfModel>(found - trainingJobs.begin());
}

} // namespace lathe

#include "models/architectures/architecture.h"

#include "base/strings.h"

namespace lathe {
namespace {

using ConfigReader = EncoderConfig (*)(const ConfigFile&);

constexpr std::pair<std::string_view, ConfigReader> encoderArchitectures[] = {
    {"bert", bertConfig},
    {"deberta-v2", debertaV2Config},
    {"distilbert", distilBertConfig},
    {"modernbert", modernBertConfig},
    {"mpnet", mpNetConfig},
    {"roberta", robertaConfig},
    {"xlm-roberta", xlmRobertaConfig}};

Message supportedModelTypes()
{
    std::vector<std::string> types;
    for (const auto& [type, read] : encoderArchitectures)
        types.emplace_back(type);
    return msg("%1 and %2", joined({types.begin(), types.end() - 1}, ", "), types.back());
}

} // namespace

EncoderConfig configOfArchitecture(const ConfigFile& file)
{
    const std::string modelType = file.text("model_type", "");
    if (modelType.empty())
        throw Error(msg("it names no model_type. Lathe runs %1", supportedModelTypes()));
    for (const auto& [type, read] : encoderArchitectures) {
        if (type == modelType)
            return read(file);
    }
    throw Error(msg("models of type %1 are not supported. Lathe runs %2", inQuotes(modelType),
                    supportedModelTypes()));
}

} // namespace lathe

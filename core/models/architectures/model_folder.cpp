#include "models/architectures/model_folder.h"

#include "base/error.h"
#include "base/strings.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

std::string currentWeightName(std::string name, const EncoderConfig& config)
{
    if (name.ends_with("LayerNorm.gamma") || name.ends_with("LayerNorm.beta"))
        name = name.substr(0, name.rfind('.')) + (name.ends_with("gamma") ? ".weight" : ".bias");
    const bool bareBody = name.starts_with("embeddings.") || name.starts_with("encoder.") ||
                          name.starts_with("pooler.");
    return bareBody ? config.bodyPrefix() + name : name;
}

} // namespace

std::vector<std::string> weightFileNames(const Path& folder)
{
    if (std::filesystem::exists(folder / weightsFileName))
        return {weightsFileName};
    const Path indexPath = folder / shardIndexFileName;
    if (!std::filesystem::exists(indexPath))
        return {};
    const Json index = readJsonFile(indexPath);
    if (!index.contains("weight_map"))
        throw InputError(msg("%1 has no weight_map.", indexPath));
    std::set<std::string> names;
    for (const Json& name : index["weight_map"]) {
        const std::string text = name.is_string() ? name.get<std::string>() : "";
        if (!text.ends_with(".safetensors") || text.find('/') != std::string::npos)
            throw InputError(msg("%1 names %2, which is not a safetensors file beside it.",
                                 indexPath, inQuotes(name.dump())));
        names.insert(text);
    }
    return {names.begin(), names.end()};
}

ModelFolder::ModelFolder(const Path& path)
    : m_path(path), m_config(EncoderConfig::read(path / "config.json"))
{
    std::map<std::string, Stored> stored;
    for (const std::string& name : weightFileNames(path)) {
        for (const TensorInfo& tensor : m_files.emplace_back(path / name).tensors())
            stored[currentWeightName(tensor.name, m_config)] = {m_files.size() - 1, tensor};
    }
    if (m_files.empty())
        throw InputError(
            msg("%1 has no %2. Lathe reads no pickled weights such as pytorch_model.bin: save the "
                "model again with Transformers' save_pretrained.",
                path, weightsFileName));

    const auto take = [&](const WeightSlot& slot) {
        const auto found = stored.find(slot.name);
        if (found == stored.end())
            throw InputError(msg("%1 lacks the weight %2.", path, slot.name));
        const TensorInfo& tensor = found->second.tensor;
        const Path& file = m_files[found->second.file].path();
        if (tensor.shape != slot.shape)
            throw InputError(msg("%1: %2 has the shape %3, but config.json implies %4.", file,
                                 tensor.name, formatShape(tensor.shape), formatShape(slot.shape)));
        if (!std::set<std::string>{"F16", "BF16", "F32", "F64"}.contains(tensor.type))
            throw InputError(msg("%1: %2 is stored as %3, which is not supported.", file,
                                 tensor.name, tensor.type));
        m_weights.insert(*found);
    };
    std::ranges::for_each(bodyWeights(m_config), take);

    // A model can be fine-tuned without a head, or with one for another number of labels.
    const std::string outputPrefix = std::string(m_config.architecture.headOutput) + ".";
    const auto output = stored.find(outputPrefix + "weight");
    const bool oneLogit =
        output != stored.end() && output->second.tensor.shape == Shape{1, m_config.hiddenSize};
    for (const WeightSlot& slot : logitHeadWeights(m_config)) {
        if (stored.contains(slot.name) && (oneLogit || !slot.name.starts_with(outputPrefix)))
            take(slot);
    }
}

const ModelFolder::Stored* ModelFolder::find(const std::string& name) const
{
    const auto found = m_weights.find(name);
    return found == m_weights.end() ? nullptr : &found->second;
}

std::vector<std::string> ModelFolder::missingHeadWeights() const
{
    std::vector<std::string> names;
    for (const WeightSlot& slot : logitHeadWeights(m_config)) {
        if (find(slot.name) == nullptr)
            names.push_back(slot.name);
    }
    return names;
}

std::vector<WeightSlot> ModelFolder::weightSlots() const
{
    std::vector<WeightSlot> slots = bodyWeights(m_config);
    std::ranges::move(logitHeadWeights(m_config), std::back_inserter(slots));
    return slots;
}

std::int64_t ModelFolder::parameterCount() const
{
    std::int64_t count = 0;
    for (const WeightSlot& slot : weightSlots())
        count += elementsOf(slot.shape);
    return count;
}

} // namespace lathe

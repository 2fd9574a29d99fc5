#include "models/architectures/model_folder.h"

#include "base/error.h"
#include "base/strings.h"

#include <algorithm>
#include <set>

namespace lathe {
namespace {

std::string currentWeightName(const std::string& name)
{
    if (name.ends_with("LayerNorm.gamma") || name.ends_with("LayerNorm.beta"))
        return name.substr(0, name.rfind('.')) + (name.ends_with("gamma") ? ".weight" : ".bias");
    return name;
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
    for (const std::string& name : weightFileNames(path)) {
        for (const TensorInfo& tensor : m_files.emplace_back(path / name).tensors())
            m_weights[currentWeightName(tensor.name)] = {m_files.size() - 1, tensor};
    }
    if (m_files.empty())
        throw InputError(
            msg("%1 has no %2. Lathe reads no pickled weights such as pytorch_model.bin: save the "
                "model again with Transformers' save_pretrained.",
                path, weightsFileName));

    for (const WeightSlot& slot : bodyWeights(m_config)) {
        if (find(slot.name) == nullptr)
            throw InputError(msg("%1 lacks the weight %2.", path, slot.name));
        requireUsable(slot);
    }
    useOutputs(1, true);
}

void ModelFolder::requireUsable(const WeightSlot& slot) const
{
    const Stored* stored = find(slot.name);
    if (stored == nullptr)
        return;
    const TensorInfo& tensor = stored->tensor;
    const Path& file = m_files[stored->file].path();
    if (tensor.shape != slot.shape)
        throw InputError(msg("%1: %2 has the shape %3, but config.json implies %4.", file,
                             tensor.name, formatShape(tensor.shape), formatShape(slot.shape)));
    if (!std::set<std::string>{"F16", "BF16", "F32", "F64"}.contains(tensor.type))
        throw InputError(
            msg("%1: %2 is stored as %3, which is not supported.", file, tensor.name, tensor.type));
}

void ModelFolder::useOutputs(std::int64_t count, bool mayKeep)
{
    const auto stored = m_weights.find(m_config.head.output.name + ".weight");
    m_outputs = count;
    m_keepsOutput = mayKeep && stored != m_weights.end() &&
                    stored->second.tensor.shape == Shape{count, m_config.hiddenSize};
    for (const WeightSlot& slot : headWeights(m_config, count))
        requireUsable(slot);
}

void ModelFolder::useClasses(const std::vector<std::string>& classes)
{
    useOutputs(std::ssize(classes), classes == m_config.classes());
}

const ModelFolder::Stored* ModelFolder::find(const std::string& name) const
{
    if (!m_keepsOutput && name.starts_with(m_config.head.output.name + "."))
        return nullptr;
    auto found = m_weights.find(name);
    if (found == m_weights.end() && name.starts_with(m_config.bodyPrefix))
        found = m_weights.find(name.substr(m_config.bodyPrefix.size()));
    return found == m_weights.end() ? nullptr : &found->second;
}

std::vector<std::string> ModelFolder::missingHeadWeights() const
{
    std::vector<std::string> names;
    for (const WeightSlot& slot : headWeights(m_config, m_outputs)) {
        if (find(slot.name) == nullptr)
            names.push_back(slot.name);
    }
    return names;
}

std::vector<WeightSlot> ModelFolder::weightSlots() const
{
    std::vector<WeightSlot> slots = bodyWeights(m_config);
    std::ranges::move(headWeights(m_config, m_outputs), std::back_inserter(slots));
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

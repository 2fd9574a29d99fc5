#include "models/architectures/encoder_config.h"

#include "models/architectures/architecture.h"

namespace lathe {
namespace {

void addTable(std::vector<WeightSlot>& slots, const std::string& name, const Shape& shape)
{
    if (!name.empty())
        slots.push_back({name, shape});
}

void addModule(std::vector<WeightSlot>& slots, const Module& module, const Shape& shape,
               const std::string& prefix = {})
{
    if (module)
        slots.push_back({prefix + module.name + ".weight", shape});
    if (module && module.hasBias)
        slots.push_back({prefix + module.name + ".bias", {shape[0]}});
}

void addLayer(std::vector<WeightSlot>& slots, const EncoderConfig& config, const LayerConfig& layer)
{
    const std::int64_t hidden = config.hiddenSize;
    const bool isGated = layer.kind == LayerConfig::Kind::PreNormGated;
    const auto add = [&](const Module& module, const Shape& shape) {
        addModule(slots, module, shape, layer.prefix);
    };
    add(layer.query, {isGated ? 3 * hidden : hidden, hidden});
    for (const Module& module : {layer.key, layer.value, layer.mix})
        add(module, {hidden, hidden});
    for (const Module& module : {layer.relativeQuery, layer.relativeKey}) {
        if (module.name != layer.query.name && module.name != layer.key.name)
            add(module, {hidden, hidden});
    }
    add(layer.attentionNorm, {hidden});
    add(layer.expand, {(isGated ? 2 : 1) * config.intermediateSize, hidden});
    add(layer.contract, {hidden, config.intermediateSize});
    add(layer.feedForwardNorm, {hidden});
}

} // namespace

EncoderConfig EncoderConfig::read(const Path& path)
{
    const Json file = readJsonFile(path);
    try {
        EncoderConfig config = configOfArchitecture(ConfigFile(file));
        if (config.hiddenSize % config.heads != 0)
            throw Error(msg("hidden_size is not a multiple of num_attention_heads"));
        if (config.padding >= config.vocabulary)
            throw Error(msg("num_hidden_layers or pad_token_id is out of range"));
        config.file = file;
        return config;
    } catch (const std::exception& error) {
        throw InputError(msg("%1: %2.", path, messageOf(error)));
    }
}

void EncoderConfig::repeatLayer(const LayerConfig& layer, std::int64_t count)
{
    if (count > 1000)
        throw Error(msg("num_hidden_layers or pad_token_id is out of range"));
    layers.assign(count, layer);
    for (std::int64_t index = 0; index < count; ++index)
        layers[index].prefix = bodyPrefix + layer.prefix + std::to_string(index) + ".";
}

std::vector<std::string> EncoderConfig::classes() const
{
    const Json labels = ConfigFile(file).value("id2label");
    if (!labels.is_object())
        return {"LABEL_0", "LABEL_1"};
    std::vector<std::string> names;
    for (std::size_t id = 0; id < labels.size(); ++id) {
        const Json name = labels.value(std::to_string(id), Json("LABEL_" + std::to_string(id)));
        names.push_back(name.is_string() ? name.get<std::string>() : name.dump());
    }
    return names;
}

Json EncoderConfig::classifierFile(const std::vector<std::string>& outputs) const
{
    Json result = file;
    // The last two would make sentence-transformers return logits where Lathe gives P(match).
    for (const char* stale : {"_name_or_path", "_num_labels", "num_labels", "problem_type",
                              "sbert_ce_default_activation_function", "sentence_transformers"})
        result.erase(stale);
    result["architectures"] = {classPrefix + "ForSequenceClassification"};
    result["id2label"] = result["label2id"] = Json::object();
    for (std::size_t id = 0; id < outputs.size(); ++id) {
        result["id2label"][std::to_string(id)] = outputs[id];
        result["label2id"][outputs[id]] = id;
    }
    result["dtype"] = "float32";
    result["torch_dtype"] = "float32";
    return result;
}

std::vector<WeightSlot> bodyWeights(const EncoderConfig& config)
{
    std::vector<WeightSlot> slots;
    const std::int64_t hidden = config.hiddenSize;
    addTable(slots, config.embeddings.words, {config.vocabulary, hidden});
    addTable(slots, config.embeddings.positions, {config.positions, hidden});
    addTable(slots, config.embeddings.segments, {config.segments, hidden});
    addModule(slots, config.embeddings.norm, {hidden});
    for (const LayerConfig& layer : config.layers)
        addLayer(slots, config, layer);
    const RelativePositions& relative = config.relative;
    addTable(
        slots, relative.table,
        {relative.rows, relative.kind == RelativePositions::Kind::Biases ? config.heads : hidden});
    const ConvolutionConfig& convolution = config.convolution;
    addModule(slots, convolution.filters,
              {hidden, hidden / convolution.groups, convolution.kernelSize});
    for (const Module& norm : {relative.norm, convolution.norm, config.finalNorm})
        addModule(slots, norm, {hidden});
    return slots;
}

std::vector<WeightSlot> headWeights(const EncoderConfig& config, std::int64_t outputs)
{
    std::vector<WeightSlot> slots;
    addModule(slots, config.head.dense, {config.hiddenSize, config.hiddenSize});
    addModule(slots, config.head.norm, {config.hiddenSize});
    addModule(slots, config.head.output, {outputs, config.hiddenSize});
    return slots;
}

} // namespace lathe

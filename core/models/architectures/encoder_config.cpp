#include "models/architectures/encoder_config.h"

#include "base/error.h"
#include "base/strings.h"

namespace lathe {
namespace {

/// Throws Error with a clause, to which EncoderConfig::read() adds the file's name.
EncoderConfig interpretConfig(const Json& file)
{
    const Architecture& architecture = architectureOf(file.value("model_type", ""));
    const Json positions = file.value("position_embedding_type", Json());
    if (!positions.is_null() && positions != "absolute")
        throw Error(msg("position_embedding_type %1 is not supported", positions.dump()));
    if (file.value("is_decoder", false))
        throw Error(msg("a decoder (is_decoder) is not supported"));

    const auto size = [&](const char* key, std::int64_t fallback, std::int64_t least = 1) {
        const Json value = file.value(key, Json(fallback));
        if (!value.is_number_integer() || value < least || value > 1 << 24)
            throw Error(msg("%1 is %2, which is not a usable size", key, inQuotes(value.dump())));
        return value.get<std::int64_t>();
    };
    const auto probability = [&](const char* key) -> std::optional<double> {
        const Json value = file.value(key, Json());
        if (value.is_null())
            return std::nullopt;
        if (!value.is_number() || value < 0 || value > 1)
            throw Error(msg("%1 is %2, which is not a probability", key, inQuotes(value.dump())));
        return value.get<double>();
    };
    // The defaults for missing keys are those of Transformers.
    EncoderConfig config{.architecture = architecture,
                         .vocabulary = size("vocab_size", architecture.defaultVocabulary),
                         .hiddenSize = size("hidden_size", 768),
                         .layers = size("num_hidden_layers", 12),
                         .heads = size("num_attention_heads", 12),
                         .intermediateSize = size("intermediate_size", 3072),
                         .positions = size("max_position_embeddings", 512),
                         .segments = size("type_vocab_size", 2),
                         .padding = size("pad_token_id", architecture.defaultPadding, 0),
                         .normEpsilon = file.value("layer_norm_eps", 1e-12),
                         .hiddenDropout = probability("hidden_dropout_prob").value_or(0.1),
                         .attentionDropout =
                             probability("attention_probs_dropout_prob").value_or(0.1),
                         .classifierDropout = probability("classifier_dropout"),
                         .file = file};
    if (config.hiddenSize % config.heads != 0)
        throw Error(msg("hidden_size is not a multiple of num_attention_heads"));
    if (config.layers > 1000 || config.padding >= config.vocabulary)
        throw Error(msg("num_hidden_layers or pad_token_id is out of range"));

    const std::string activation = file.value("hidden_act", "gelu");
    if (activation == "gelu_new" || activation == "gelu_pytorch_tanh")
        config.activation = EncoderConfig::Activation::GeluTanh;
    else if (activation == "relu")
        config.activation = EncoderConfig::Activation::Relu;
    else if (activation != "gelu")
        throw Error(msg("the activation %1 is not supported", inQuotes(activation)));
    return config;
}

void addWeightAndBias(std::vector<WeightSlot>& slots, const std::string& name, const Shape& shape)
{
    slots.push_back({name + ".weight", shape});
    slots.push_back({name + ".bias", {shape[0]}});
}

} // namespace

EncoderConfig EncoderConfig::read(const Path& path)
{
    const Json file = readJsonFile(path);
    try {
        return interpretConfig(file);
    } catch (const std::exception& error) {
        throw InputError(msg("%1: %2.", path, messageOf(error)));
    }
}

std::string EncoderConfig::layerPrefix(std::int64_t index) const
{
    return bodyPrefix() + "encoder.layer." + std::to_string(index) + ".";
}

Json EncoderConfig::classifierFile() const
{
    Json result = file;
    // The last two would make sentence-transformers return logits where Lathe gives P(match).
    for (const char* stale : {"_name_or_path", "_num_labels", "num_labels", "problem_type",
                              "sbert_ce_default_activation_function", "sentence_transformers"})
        result.erase(stale);
    result["architectures"] = {std::string(architecture.classPrefix) + "ForSequenceClassification"};
    result["id2label"] = {{"0", "match"}};
    result["label2id"] = {{"match", 0}};
    result["dtype"] = "float32";
    result["torch_dtype"] = "float32";
    return result;
}

std::vector<WeightSlot> bodyWeights(const EncoderConfig& config)
{
    std::vector<WeightSlot> slots;
    const std::int64_t hiddenSize = config.hiddenSize;
    const std::string embeddings = config.bodyPrefix() + "embeddings.";
    slots.push_back({embeddings + "word_embeddings.weight", {config.vocabulary, hiddenSize}});
    slots.push_back({embeddings + "position_embeddings.weight", {config.positions, hiddenSize}});
    slots.push_back({embeddings + "token_type_embeddings.weight", {config.segments, hiddenSize}});
    addWeightAndBias(slots, embeddings + "LayerNorm", {hiddenSize});
    for (std::int64_t i = 0; i < config.layers; ++i) {
        const std::string layer = config.layerPrefix(i);
        for (const char* part : {"self.query", "self.key", "self.value", "output.dense"})
            addWeightAndBias(slots, layer + "attention." + part, {hiddenSize, hiddenSize});
        addWeightAndBias(slots, layer + "attention.output.LayerNorm", {hiddenSize});
        addWeightAndBias(slots, layer + "intermediate.dense",
                         {config.intermediateSize, hiddenSize});
        addWeightAndBias(slots, layer + "output.dense", {hiddenSize, config.intermediateSize});
        addWeightAndBias(slots, layer + "output.LayerNorm", {hiddenSize});
    }
    return slots;
}

std::vector<WeightSlot> logitHeadWeights(const EncoderConfig& config)
{
    std::vector<WeightSlot> slots;
    addWeightAndBias(slots, config.architecture.headDense, {config.hiddenSize, config.hiddenSize});
    addWeightAndBias(slots, config.architecture.headOutput, {1, config.hiddenSize});
    return slots;
}

} // namespace lathe

#include "models/architectures/encoder_config.h"

#include "base/error.h"
#include "base/strings.h"

namespace lathe {
namespace {

/// Throws Error with a clause, to which EncoderConfig::read() adds the file's name.
EncoderConfig interpretConfig(const Json& file)
{
    const std::string type = file.value("model_type", "");
    if (type.empty())
        throw Error(msg("it names no model_type. Lathe runs bert, roberta and xlm-roberta"));
    if (type != "bert" && type != "roberta" && type != "xlm-roberta")
        throw Error(
            msg("models of type %1 are not supported. Lathe runs bert, roberta and xlm-roberta",
                inQuotes(type)));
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
    const bool bert = type == "bert";
    EncoderConfig config{
        .family = bert ? EncoderConfig::Family::Bert : EncoderConfig::Family::Roberta,
        .vocabulary = size("vocab_size", type == "roberta" ? 50265 : 30522),
        .width = size("hidden_size", 768),
        .layers = size("num_hidden_layers", 12),
        .heads = size("num_attention_heads", 12),
        .intermediateSize = size("intermediate_size", 3072),
        .positions = size("max_position_embeddings", 512),
        .segments = size("type_vocab_size", 2),
        .padding = size("pad_token_id", bert ? 0 : 1, 0),
        .normEpsilon = file.value("layer_norm_eps", 1e-12),
        .hiddenDropout = probability("hidden_dropout_prob").value_or(0.1),
        .attentionDropout = probability("attention_probs_dropout_prob").value_or(0.1),
        .classifierDropout = probability("classifier_dropout"),
        .file = file};
    if (config.width % config.heads != 0)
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

std::string EncoderConfig::headHidden() const
{
    return family == Family::Bert ? "bert.pooler.dense" : "classifier.dense";
}

std::string EncoderConfig::headOutput() const
{
    return family == Family::Bert ? "classifier" : "classifier.out_proj";
}

Json EncoderConfig::classifierFile() const
{
    Json result = file;
    // The last two would make sentence-transformers return logits where Lathe gives P(match).
    for (const char* stale : {"_name_or_path", "_num_labels", "num_labels", "problem_type",
                              "sbert_ce_default_activation_function", "sentence_transformers"})
        result.erase(stale);
    const std::string name = family == Family::Bert               ? "Bert"
                             : file.at("model_type") == "roberta" ? "Roberta"
                                                                  : "XLMRoberta";
    result["architectures"] = {name + "ForSequenceClassification"};
    result["id2label"] = {{"0", "match"}};
    result["label2id"] = {{"match", 0}};
    result["dtype"] = "float32";
    result["torch_dtype"] = "float32";
    return result;
}

std::vector<WeightSlot> classifierWeights(const EncoderConfig& config)
{
    std::vector<WeightSlot> slots;
    const auto addLayer = [&](const std::string& name, const Shape& shape, bool inHead = false) {
        slots.push_back({name + ".weight", shape, inHead});
        slots.push_back({name + ".bias", {shape[0]}, inHead});
    };
    const std::int64_t width = config.width;
    const std::string embeddings = config.bodyPrefix() + "embeddings.";
    slots.push_back({embeddings + "word_embeddings.weight", {config.vocabulary, width}});
    slots.push_back({embeddings + "position_embeddings.weight", {config.positions, width}});
    slots.push_back({embeddings + "token_type_embeddings.weight", {config.segments, width}});
    addLayer(embeddings + "LayerNorm", {width});
    for (std::int64_t i = 0; i < config.layers; ++i) {
        const std::string layer = config.layerPrefix(i);
        for (const char* part : {"self.query", "self.key", "self.value", "output.dense"})
            addLayer(layer + "attention." + part, {width, width});
        addLayer(layer + "attention.output.LayerNorm", {width});
        addLayer(layer + "intermediate.dense", {config.intermediateSize, width});
        addLayer(layer + "output.dense", {width, config.intermediateSize});
        addLayer(layer + "output.LayerNorm", {width});
    }
    addLayer(config.headHidden(), {width, width}, true);
    addLayer(config.headOutput(), {1, width}, true);
    return slots;
}

} // namespace lathe
